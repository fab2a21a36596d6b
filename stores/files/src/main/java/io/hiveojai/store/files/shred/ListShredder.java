package io.hiveojai.store.files.shred;

import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.store.files.layout.Layout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/** Collects arrays, or maps whose keys are data. */
final class ListShredder implements Shredder {
  private final ScalarVector lengths = new ScalarVector(Shape.of(Type.INT));
  private final @Nullable ScalarVector keys;
  private final UnionShredder content;
  private final ColumnWriter[] columns;
  private final RepeatedKeys repeatedKeys;
  private int entries;

  ListShredder(Layout layout, ShreddedColumns all) {
    keys = layout.kind == Layout.Kind.MAP ? ScalarVector.ofBytes() : null;
    repeatedKeys = all.repeatedKeys;
    content = new UnionShredder(layout.content(), all);
    columns = Arrays.copyOfRange(all.all, layout.column, layout.columnCount());
  }

  /** The last value of a repeated key counts, but a vectorized scan would copy all entries. */
  @Override
  public boolean acceptsMap(DocumentDecoder in) {
    return !repeatedKeys.mayBeIn(in);
  }

  @Override
  public void add(DocumentDecoder in) {
    int first = entries;
    in.readTag();
    for (int end = in.readEnd(); in.position() < end; ) {
      if (keys != null) {
        int length = in.readCount();
        keys.addBytes(in.bytes(), in.position(), length);
        in.seek(in.position() + length);
      }
      content.add(entries++, in);
    }
    int index = lengths.add();
    lengths.longs[index] = (long) entries - first;
  }

  @Override
  public void endBlock() {
    columns[0].write(lengths);
    if (keys != null) {
      columns[1].writeRepetitive(keys);
    }
    content.endBlock(entries);
    entries = 0;
  }
}
