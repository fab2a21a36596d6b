package io.hiveojai.store.files;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.paimon.fs.local.LocalFileIO;
import org.apache.paimon.table.FileStoreTableFactory;
import org.apache.paimon.table.source.ReadBuilder;

/** Reads a table's folder as another engine would. */
final class StockPaimon {
  private StockPaimon() {}

  static int countRows(Path folder) throws IOException {
    ReadBuilder paimon =
        FileStoreTableFactory.create(
                new LocalFileIO(), new org.apache.paimon.fs.Path(folder.toString()))
            .newReadBuilder();
    AtomicInteger rows = new AtomicInteger();
    paimon
        .newRead()
        .createReader(paimon.newScan().plan())
        .forEachRemaining(row -> rows.incrementAndGet());
    return rows.get();
  }
}
