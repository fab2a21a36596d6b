package io.hiveojai.store.files.commit;

import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.DeletionVectors;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.fs.OutOfMemory;
import io.hiveojai.store.files.read.ReplacedRows;
import io.hiveojai.store.files.read.SnapshotPins;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.id.IdSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings the deletion vectors of a new snapshot up to date, and drops the files that then have
 * nothing left. This only makes reads faster, so the work is bounded, and a failure is logged.
 */
final class DeletionMarker {
  private static final Logger LOG = LoggerFactory.getLogger(DeletionMarker.class);

  /** A reader looks up this many new rows faster than a commit writes a file of marks. */
  private static final long LEAST_ROWS = 64;

  /** The most ids that one commit compares, which takes some seconds. */
  private static final long MOST_ROWS = 64 << 20;

  private final FileTable table;
  private final NextSnapshot next;

  private DeletionMarker(FileTable table, NextSnapshot next) {
    this.table = table;
    this.next = next;
  }

  static void run(FileTable table, NextSnapshot next) {
    DeletionMarker marker = new DeletionMarker(table, next);
    try {
      for (List<DataFile> chosen : SortedRuns.buckets(marker.choose())) {
        marker.mark(chosen);
      }
      for (List<DataFile> bucket : SortedRuns.buckets(next.files())) {
        marker.dropEmptyFiles(bucket);
      }
    } catch (IOException | RuntimeException e) {
      OutOfMemory.rethrowFrom(e);
      LOG.warn("Cannot mark the replaced rows of {}; a later commit will try again.", table, e);
    }
  }

  private List<DataFile> choose() {
    List<DataFile> allLacking = new ArrayList<>();
    List<DataFile> allNewer = new ArrayList<>();
    for (List<DataFile> bucket : SortedRuns.buckets(next.files())) {
      List<DataFile> lacking = ReplacedRows.lackingMarks(bucket, bucket);
      List<DataFile> newer = lacking.isEmpty() ? lacking : newerThan(lacking);
      if (next.isCompaction() || DataFile.rowsOf(newer) >= LEAST_ROWS) {
        allLacking.addAll(lacking);
        allNewer.addAll(newer);
      }
    }
    return MarkingBudget.choose(allLacking, allNewer, MOST_ROWS);
  }

  /** The files are of one bucket. */
  private void mark(List<DataFile> files) throws IOException {
    List<DataFile> marked = ReplacedRows.mark(table, files, newerThan(files), IdSet.ALL, () -> {});
    DeletionVectors.save(marked).forEach(file -> next.update(file.withMarkedThrough(next.id)));
  }

  /**
   * The ids are taken from the files that were written and not from those that a compaction has
   * made of them, which have many old ids too.
   */
  private List<DataFile> newerThan(List<DataFile> files) {
    return ReplacedRows.newerThan(files, SortedRuns.inBucket(next.written(), files.get(0).bucket));
  }

  /**
   * Drops each file whose rows are all replaced, or all mark deletions that older files know of.
   * This commit's own files stay, as other writes look for conflicts in them.
   */
  private void dropEmptyFiles(List<DataFile> bucket) throws IOException {
    List<DataFile> empty = new ArrayList<>(bucket);
    empty.removeIf(
        file ->
            file.snapshotId() == next.id
                || (file.replacedRows() < file.rows
                    && (file.deletions < file.rows
                        || bucket.stream().anyMatch(older -> older.lacksMarksOf(file)))));
    // Dropping a file would waste the work of a job that is compacting it.
    if (!empty.isEmpty() && !SnapshotPins.COMPACTIONS.pinned(table).findAny().isPresent()) {
      empty.forEach(next::drop);
    }
  }
}
