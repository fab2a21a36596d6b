package io.hiveojai.store.files.repair;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.page.PageCodec;
import io.hiveojai.store.files.parquet.ParquetDocumentReader;
import io.hiveojai.store.files.parquet.ParquetScan;
import io.hiveojai.store.files.scan.DataFileReader;
import io.hiveojai.store.files.scan.ReadMode;
import io.hiveojai.store.files.section.SectionReader;
import io.hiveojai.store.files.section.StoredFile;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdRange;
import java.io.IOException;
import java.util.Arrays;
import org.apache.paimon.fs.Path;

/** Reads all of one data file, deletion vector or index, and fails if it is damaged. */
public final class DataFileCheck {
  private DataFileCheck() {}

  /** Returns the file, without its index if only that is damaged. */
  public static DataFile requireIntact(FileTable table, DataFile file) throws IOException {
    for (StoredFile stored : file.withIndex(null).storedFiles()) {
      run(table, file, stored);
    }
    DataFile.Index index = file.index();
    try {
      if (index != null) {
        run(table, file, index.stored);
      }
      return file;
    } catch (DamagedFileException e) {
      return file.withIndex(null);
    }
  }

  /** {@code stored} is the data file, or one of those beside it. */
  static void run(FileTable table, DataFile file, StoredFile stored) throws IOException {
    Path path = file.pathOf(stored);
    if (file.parquet != null && path.equals(file.path)) {
      DamagedFileException.reading(path, () -> readRows(table, file.withDeletionVector(null)));
      return;
    }
    try (SectionReader in = file.open(stored, new PageCodec(), null)) {
      in.checkAll();
    }
  }

  /** For a file of format 1: checks its pages' CRCs, its ids and its row count. */
  private static long readRows(FileTable table, DataFile file) throws IOException {
    ParquetScan scan =
        new ParquetScan(file, table.schemas().rowTypeOf(file), Filter.ALL, Projection.ALL);
    long rows = 0;
    boolean agrees = true;
    byte[] last = file.firstId;
    try (DataFileReader batches = new ParquetDocumentReader(scan, ReadMode.WITH_DELETIONS)) {
      while (batches.next()) {
        for (int row = 0; row < batches.size(); row++) {
          byte[] id = batches.id(row);
          agrees &= rows++ == 0 ? Arrays.equals(last, id) : IdRange.compare(last, id) < 0;
          last = id;
        }
      }
    }
    if (!agrees || !Arrays.equals(last, file.lastId) || rows != file.rows) {
      throw DamagedFileException.damaged(file.path, "its ids differ from what its manifest says");
    }
    return rows;
  }
}
