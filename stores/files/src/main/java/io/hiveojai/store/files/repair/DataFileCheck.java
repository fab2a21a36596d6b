package io.hiveojai.store.files.repair;

import com.google.common.io.ByteStreams;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.DataFileInput;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.paimon.PaimonTable;
import io.hiveojai.store.files.parquet.DataFileReader;
import io.hiveojai.store.files.parquet.DataFileScan;
import io.hiveojai.store.files.parquet.ReadMode;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdRange;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Reads all of one data file, and fails if it is damaged. */
final class DataFileCheck {
  private DataFileCheck() {}

  static void run(PaimonTable table, DataFile file) throws IOException {
    DamagedFileException.reading(
        file.path, () -> file.hasChecksums() ? readBlocks(file) : readRows(table, file));
  }

  private static long readBlocks(DataFile file) throws IOException {
    try (InputStream in = new DataFileInput(file)) {
      return ByteStreams.exhaust(in);
    }
  }

  /** For a file without block checksums: checks its pages' CRCs, its ids and its row count. */
  private static long readRows(PaimonTable table, DataFile file) throws IOException {
    DataFileScan scan =
        new DataFileScan(file, table.schemas().rowTypeOf(file), Filter.ALL, Projection.ALL, false);
    long rows = 0;
    boolean agrees = true;
    byte[] last = file.firstId;
    try (DataFileReader batches = new DataFileReader(scan, ReadMode.WITH_DELETIONS)) {
      while (batches.next()) {
        for (int row = 0; row < batches.size(); row++) {
          byte[] id = batches.id(row);
          agrees &= rows++ == 0 ? Arrays.equals(last, id) : IdRange.compare(last, id) < 0;
          last = id;
        }
      }
    }
    if (!agrees || !Arrays.equals(last, file.lastId) || rows != file.rows()) {
      throw DamagedFileException.damaged(file.path, "its ids differ from what its manifest says");
    }
    return rows;
  }
}
