package io.hiveojai.store.files.columns;

import static io.hiveojai.document.text.Digits.DIGITS_IN_A_LONG;

import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.layout.Layout;
import io.hiveojai.store.files.page.PageCodec;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.ojai.Value.Type;

/** Tells from a file's footer and bounds whether its documents hold only what a table declares. */
public final class DeclaredShapes {
  private final ColumnFile file;

  private DeclaredShapes(ColumnFile file) {
    this.file = file;
  }

  /** Whether each field is one of these, is not null, and has its shape at every level. */
  public static boolean holdsOnly(DataFile file, Map<String, Shape> fields) throws IOException {
    try (ColumnFile open = new ColumnFile(file, new PageCodec())) {
      Layout root = open.footer.layout;
      List<Layout> members = root.children.subList(1, root.children.size());
      return !root.hasResiduals()
          && new DeclaredShapes(open).membersFit(members, Shape.struct(fields));
    }
  }

  private boolean membersFit(List<Layout> members, Shape declared) throws IOException {
    for (Layout member : members) {
      Shape shape = declared.isStruct() ? declared.members().get(member.name) : declared.content();
      // A NULL member of a struct is written as an absent one.
      if (shape == null || (declared.isStruct() && member.hasNulls()) || !allFit(member, shape)) {
        return false;
      }
    }
    return true;
  }

  private boolean allFit(Layout union, Shape declared) throws IOException {
    for (Layout branch : union.children) {
      if (!fits(branch, declared)) {
        return false;
      }
    }
    return true;
  }

  private boolean fits(Layout branch, Shape declared) throws IOException {
    switch (branch.kind) {
      case SCALAR:
        return declared.type() == Type.DECIMAL
            ? digitsFit(branch, declared)
            : declared.equals(branch.shape);
      case OBJECT:
        return declared.type() == Type.MAP
            && !branch.hasResiduals()
            && membersFit(branch.children, declared);
      case ARRAY:
        return declared.type() == Type.ARRAY && allFit(branch.content(), declared.content());
      case MAP:
        return declared.type() == Type.MAP
            && !declared.isStruct()
            && allFit(branch.content(), declared.content());
      default:
        return file.footer.blocksWith(branch.column).isEmpty();
    }
  }

  private boolean digitsFit(Layout scalar, Shape declared) throws IOException {
    if (!scalar.shape.equals(Shape.decimal(DIGITS_IN_A_LONG, declared.scale()))) {
      return false;
    }
    long largest = Shape.largestDigits(declared.precision());
    ScalarVector bounds = file.boundsOf(scalar);
    return Arrays.stream(bounds.longs, 0, bounds.size)
        .allMatch(digits -> digits <= largest && digits >= -largest);
  }
}
