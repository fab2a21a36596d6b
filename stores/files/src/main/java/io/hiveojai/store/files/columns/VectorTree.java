package io.hiveojai.store.files.columns;

import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.projection.ProjectingSink;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.vector.ListVector;
import io.hiveojai.document.vector.ObjectVector;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.document.vector.UnionVector;
import io.hiveojai.document.vector.ValueVector;
import io.hiveojai.store.files.layout.Layout;
import io.hiveojai.store.files.scan.ResidualPruner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.ojai.Value.Type;

/** The vectors for some paths of a file, and the steps that fill them for a block. */
final class VectorTree {
  private static final Shape BYTES = Shape.of(Type.BINARY);

  final ObjectVector documents;

  private final ColumnFile file;
  private final Loader root;

  /** Fills one vector, and those below it, with the {@code count} values that a block has there. */
  private interface Loader {
    void load(int block, int count) throws IOException;
  }

  VectorTree(ColumnFile file, Projection projection) {
    this.file = file;
    List<Loader> loaders = new ArrayList<>();
    documents = objects(file.footer.layout, projection, loaders);
    root = all(loaders);
  }

  void load(int block) throws IOException {
    root.load(block, file.footer.rowsIn(block));
  }

  private ObjectVector objects(Layout node, Projection projection, List<Loader> loaders) {
    List<String> names = new ArrayList<>();
    List<UnionVector> members = new ArrayList<>();
    for (Layout member : node.children) {
      Projection within = projection.within(member.name);
      if (within != null) {
        names.add(member.name);
        members.add(
            member == file.footer.layout.children.get(0)
                ? ids(loaders)
                : union(member, within, loaders));
      }
    }
    if (projection == Projection.ALL) {
      return new ObjectVector(
          names,
          members,
          scalars(node.column, BYTES, loaders),
          scalars(node.column + 1, BYTES, loaders));
    }
    ScalarVector residuals = ScalarVector.ofBytes();
    if (node.residualsMayHold(projection)) {
      ScalarVector stored = scalars(node.column, BYTES, loaders);
      loaders.add((block, count) -> ResidualPruner.prune(stored, projection, residuals));
    }
    return new ObjectVector(names, members, residuals, ScalarVector.ofBytes());
  }

  /** Every row has an id, so its tags are not stored. */
  private UnionVector ids(List<Loader> loaders) {
    Layout ids = file.footer.layout.ids();
    UnionVector union =
        new UnionVector(Collections.singletonList(scalars(ids.column, ids.shape, loaders)));
    loaders.add((block, count) -> union.share(UnionVector.FIRST_BRANCH, count));
    return union;
  }

  private UnionVector union(Layout node, Projection projection, List<Loader> loaders) {
    List<ValueVector> branches = new ArrayList<>();
    Loader[] byBranch = new Loader[node.children.size()];
    for (int i = 0; i < byBranch.length; i++) {
      List<Loader> own = new ArrayList<>();
      branches.add(branch(node.children.get(i), projection, own));
      byBranch[i] = all(own);
    }
    UnionVector union = new UnionVector(branches);
    ColumnReader tags = file.column(node.column, BYTES);
    loaders.add(
        (block, count) -> {
          tags.loadTags(block, count, union);
          for (int i = 0; i < byBranch.length; i++) {
            int values = union.counts[UnionVector.FIRST_BRANCH + i];
            if (values > 0) {
              byBranch[i].load(block, values);
            }
          }
        });
    return union;
  }

  private ValueVector branch(Layout node, Projection projection, List<Loader> loaders) {
    switch (node.kind) {
      case SCALAR:
        return scalars(node.column, node.shape, loaders);
      case OBJECT:
        return objects(node, projection, loaders);
      case ARRAY:
        return lists(node, projection, loaders);
      case MAP:
        return pruned(lists(node, Projection.ALL, loaders), projection);
      default:
        ScalarVector encoded = scalars(node.column, BYTES, loaders);
        DocumentDecoder in = new DocumentDecoder();
        return pruned(
            (index, sink) -> {
              in.reset(encoded.bytes, encoded.offsets[index]);
              in.pushValue(sink);
            },
            projection);
    }
  }

  private ListVector lists(Layout node, Projection projection, List<Loader> loaders) {
    ScalarVector lengths = scalars(node.column, Shape.of(Type.INT), loaders);
    List<Loader> ofEntries = new ArrayList<>();
    ListVector lists =
        new ListVector(
            union(node.content(), projection, ofEntries),
            node.kind == Layout.Kind.MAP
                ? scalars(node.column + 1, Shape.of(Type.STRING), ofEntries)
                : null);
    Loader entries = all(ofEntries);
    loaders.add(
        (block, count) -> {
          lists.reserve(count);
          int total = 0;
          for (int i = 0; i < count; i++) {
            lists.starts[i] = total;
            lists.lengths[i] = (int) lengths.longs[i];
            total += lists.lengths[i];
          }
          entries.load(block, total);
        });
    return lists;
  }

  private ScalarVector scalars(int column, Shape shape, List<Loader> loaders) {
    ColumnReader reader = file.column(column, shape);
    loaders.add(reader::load);
    return reader.values;
  }

  /** For values that are stored whole: a member that is not wanted must not fail to convert. */
  private static ValueVector pruned(ValueVector values, Projection projection) {
    return projection == Projection.ALL
        ? values
        : (index, sink) -> values.push(index, ProjectingSink.prune(projection, sink));
  }

  private static Loader all(List<Loader> loaders) {
    return (block, count) -> {
      for (Loader loader : loaders) {
        loader.load(block, count);
      }
    };
  }
}
