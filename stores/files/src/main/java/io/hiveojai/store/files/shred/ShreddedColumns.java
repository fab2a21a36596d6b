package io.hiveojai.store.files.shred;

import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.store.files.layout.Layout;
import io.hiveojai.store.files.page.PageCodec;
import java.util.Arrays;

/** The columns of the file that is being written, which its shredders share. */
final class ShreddedColumns {
  final PageCodec codec = new PageCodec();
  final RepeatedKeys repeatedKeys = new RepeatedKeys();
  final ColumnWriter[] all;

  /** How many values of the current block have found no column for their key or their type. */
  int misfits;

  /** How many tags the members of objects have in the current block, absent ones included. */
  int memberTags;

  ShreddedColumns(Layout root) {
    all = new ColumnWriter[root.columnCount()];
    Arrays.setAll(all, column -> new ColumnWriter(codec));
  }

  Shredder shredderOf(Layout branch) {
    switch (branch.kind) {
      case SCALAR:
        return new ScalarShredder(branch.shape, all[branch.column]);
      case OBJECT:
        return new ObjectShredder(branch, this);
      case ENCODED:
        return encoded(all[branch.column]);
      default:
        return new ListShredder(branch, this);
    }
  }

  private Shredder encoded(ColumnWriter column) {
    ScalarVector values = ScalarVector.ofBytes();
    return new Shredder() {
      @Override
      public void add(DocumentDecoder in) {
        int start = in.position();
        in.skipValue();
        values.addBytes(in.bytes(), start, in.position() - start);
        misfits++;
      }

      @Override
      public void endBlock() {
        column.write(values);
      }
    };
  }
}
