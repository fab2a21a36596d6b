package io.hiveojai.store.files.maintenance;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.vector.BatchSlice;
import io.hiveojai.store.TableSummary;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.index.IndexWriter;
import io.hiveojai.store.files.read.FileDocumentReader;
import io.hiveojai.store.files.read.ReplacedRows;
import io.hiveojai.store.files.scan.ReadMode;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.filter.Filter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sums up a table's latest version, for {@code describe}. */
public final class TableSummaries {
  /** A look-up opens a file of each run. Scans do not mind their number. */
  private static final int MANY_RUNS = 8;

  /** Scans are slower by about the share of the rows that they read in vain. */
  private static final double MANY_REPLACED = 0.1;

  private static final int ROWS_AT_ONCE = 4096;

  private TableSummaries() {}

  public static TableSummary of(FileTable table) throws IOException {
    long version = table.latestSnapshotId();
    List<DataFile> files = table.filesAt(version);
    IndexWriter indexes = new IndexWriter(table.options().indexes());
    Map<String, Long> bytes = new HashMap<>();
    files.forEach(file -> file.storedFiles().forEach(own -> bytes.put(own.name, own.bytes)));
    long documents = 0;
    int runs = 0;
    for (List<DataFile> bucket : SortedRuns.buckets(files)) {
      documents += countDocuments(table, bucket);
      runs = Math.max(runs, SortedRuns.runs(bucket).size());
    }
    long replaced = DataFile.rowsOf(files) - documents;
    long ofFormat1 = files.stream().filter(file -> file.parquet != null).count();
    long unindexed =
        files.stream().filter(indexes::isOutdated).count()
            + (table.options().indexes().isEmpty() ? 0 : ofFormat1);
    return new TableSummary.Files(
        documents,
        replaced,
        files.size(),
        bytes.values().stream().mapToLong(Long::longValue).sum(),
        version == 0 ? 0 : version - table.snapshots().earliestId() + 1,
        (int) unindexed,
        runs > MANY_RUNS
            || replaced > MANY_REPLACED * (double) (documents + replaced)
            || ofFormat1 + unindexed > 0);
  }

  /** Reads only the files whose entries do not tell how many documents they have left. */
  private static long countDocuments(FileTable table, List<DataFile> bucket) throws IOException {
    Set<DataFile> unknown = new LinkedHashSet<>(ReplacedRows.lackingMarks(bucket, bucket));
    long count = 0;
    for (DataFile file : bucket) {
      if (file.deletions > 0) {
        unknown.add(file);
      }
      count += unknown.contains(file) ? 0 : file.rows - file.replacedRows();
    }
    try (FileDocumentReader rest =
        new FileDocumentReader(
            table,
            new ArrayList<>(unknown),
            bucket,
            Filter.ALL,
            Projection.of(Collections.emptyList()),
            ReadMode.DOCUMENTS,
            () -> {})) {
      List<BatchSlice> slices = rest.nextBatch(ROWS_AT_ONCE);
      while (!slices.isEmpty()) {
        count += slices.stream().mapToInt(slice -> slice.rows().size()).sum();
        slices = rest.nextBatch(ROWS_AT_ONCE);
      }
    }
    return count;
  }
}
