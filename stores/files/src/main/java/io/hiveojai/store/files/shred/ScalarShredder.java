package io.hiveojai.store.files.shred;

import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.vector.ScalarVector;
import org.ojai.Value;

/** Collects the scalars of one type. */
final class ScalarShredder implements Shredder {
  private final ScalarVector values;
  private final ColumnWriter column;

  ScalarShredder(Shape shape, ColumnWriter column) {
    this.column = column;
    values = new ScalarVector(shape);
  }

  @Override
  public void add(DocumentDecoder in) {
    byte code = in.readTag();
    if (code == Value.TYPE_CODE_DECIMAL) {
      // The scale and the size of the digits have decided the branch.
      in.readSigned();
      in.readDigitsAreSmall();
    }
    if (values.holdsBytes()) {
      int length = in.readCount();
      values.addBytes(in.bytes(), in.position(), length);
      in.seek(in.position() + length);
      return;
    }
    int index = values.add();
    if (code == Value.TYPE_CODE_DOUBLE) {
      values.doubles[index] = in.readDouble();
    } else if (code == Value.TYPE_CODE_FLOAT) {
      values.doubles[index] = in.readFloat();
    } else {
      values.longs[index] = in.readSigned();
      if (code == Value.TYPE_CODE_TIMESTAMP) {
        values.nanos[index] = in.readCount();
      }
    }
  }

  @Override
  public void endBlock() {
    column.writeWithBounds(values);
  }
}
