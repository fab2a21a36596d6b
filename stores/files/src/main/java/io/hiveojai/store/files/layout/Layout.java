package io.hiveojai.store.files.layout;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.io.Wire;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/**
 * A node in the tree that says how one file's documents are shredded into columns. The root is an
 * object, whose first member is the id.
 *
 * <p>The columns are numbered from 1, children before their parents. Column 0 says which rows mark
 * deletions.
 */
public final class Layout {
  public static final int DELETIONS_COLUMN = 0;

  /** A residual with more names than this is taken to have any name. */
  private static final int MOST_RESIDUAL_NAMES = 500;

  /** The kinds of node. */
  public enum Kind {
    /** All values at a path. Its column has their tags, and its children are the branches. */
    UNION(0, 1),
    /** Its column has the scalars of one type. */
    SCALAR(1, 1),
    /** The last branch of each union but the id's. Its column has any other value, encoded. */
    ENCODED(2, 1),
    /** Maps with a union for each common key. Its columns have their residuals and orders. */
    OBJECT(3, 2),
    /** Its column has the lengths, and its child the elements. */
    ARRAY(4, 1),
    /** Maps whose keys are data. Its columns have the lengths and the keys. */
    MAP(5, 2);

    /** The number that a file stores for it. */
    final int code;

    final int columns;

    Kind(int code, int columns) {
      this.code = code;
      this.columns = columns;
    }

    static Kind ofCode(int code) throws IOException {
      for (Kind kind : values()) {
        if (kind.code == code) {
          return kind;
        }
      }
      throw new IOException("Its layout has a node of the unknown kind " + code);
    }
  }

  public final Kind kind;

  /** The key of a union that is an object's member, and otherwise empty. */
  public final String name;

  /** The shape of the values in a scalar's column. It is BINARY for all other nodes. */
  public final Shape shape;

  public final List<Layout> children;

  /** The first of its own columns. */
  public final int column;

  // The file's writer finds these out as it goes.
  private boolean hasNulls;
  private final Set<String> residualNames = new LinkedHashSet<>();

  private Layout(Kind kind, String name, Shape shape, List<Layout> children, int column) {
    this.kind = kind;
    this.name = name;
    this.shape = shape;
    this.children = children;
    this.column = column;
  }

  /** For the root: the number of all columns. */
  public int columnCount() {
    return column + kind.columns;
  }

  /** For the root: the scalar that holds the ids. */
  public Layout ids() {
    return children.get(0).children.get(0);
  }

  /** For an array or a map: the union of its entries. */
  public Layout content() {
    return children.get(0);
  }

  /** What a projection of this node needs of a child. Null if it needs nothing. */
  @Nullable Projection wantedOf(Layout child, Projection projection) {
    if (kind == Kind.OBJECT) {
      return projection.within(child.name);
    }
    return kind == Kind.MAP ? Projection.ALL : projection;
  }

  /** For a union: whether one of its values is an explicit null. */
  public boolean hasNulls() {
    return hasNulls;
  }

  public void noteNull() {
    hasNulls = true;
  }

  public void noteResidualName(String key) {
    residualNames.add(key);
  }

  /** Whether it has been noted that the residuals may have any name. */
  public boolean hasAnyResidualName() {
    return residualNames.size() > MOST_RESIDUAL_NAMES;
  }

  public boolean hasResiduals() {
    return !residualNames.isEmpty();
  }

  /** For an object: whether a residual may have a field that the projection needs. */
  public boolean residualsMayHold(Projection projection) {
    return hasAnyResidualName()
        || residualNames.stream().anyMatch(key -> projection.within(key) != null);
  }

  public void write(DataOutput out) throws IOException {
    out.writeByte(kind.code);
    WritableUtils.writeVInt(out, children.size());
    if (kind == Kind.UNION) {
      Text.writeString(out, name);
      out.writeBoolean(hasNulls);
    } else if (kind == Kind.SCALAR) {
      Wire.writeScalarShape(out, shape);
    } else if (kind == Kind.OBJECT) {
      WritableUtils.writeVInt(out, residualNames.size());
      for (String key : residualNames) {
        Text.writeString(out, key);
      }
    }
    for (Layout child : children) {
      child.write(out);
    }
  }

  public static Layout read(DataInput in) throws IOException {
    return new Builder().read(in);
  }

  /** Makes the nodes of one tree, and numbers their columns. Children must be made first. */
  static final class Builder {
    private static final Shape BYTES = Shape.of(Type.BINARY);

    private int columns = DELETIONS_COLUMN + 1;

    Layout scalar(Shape shape) {
      return node(Kind.SCALAR, "", shape, Collections.emptyList());
    }

    Layout union(String name, List<Layout> branches) {
      return node(Kind.UNION, name, BYTES, branches);
    }

    Layout of(Kind kind, List<Layout> children) {
      return node(kind, "", BYTES, children);
    }

    private Layout node(Kind kind, String name, Shape shape, List<Layout> children) {
      columns += kind.columns;
      return new Layout(kind, name, shape, children, columns - kind.columns);
    }

    private Layout read(DataInput in) throws IOException {
      Kind kind = Kind.ofCode(in.readByte());
      int count = WritableUtils.readVInt(in);
      String name = kind == Kind.UNION ? Text.readString(in) : "";
      boolean hasNulls = kind == Kind.UNION && in.readBoolean();
      Shape shape = kind == Kind.SCALAR ? Wire.readScalarShape(in) : BYTES;
      List<String> residualNames = new ArrayList<>();
      for (int left = kind == Kind.OBJECT ? WritableUtils.readVInt(in) : 0; left > 0; left--) {
        residualNames.add(Text.readString(in));
      }
      List<Layout> children = new ArrayList<>();
      while (children.size() < count) {
        children.add(read(in));
      }
      Layout node = node(kind, name, shape, children);
      node.hasNulls = hasNulls;
      node.residualNames.addAll(residualNames);
      return node;
    }
  }
}
