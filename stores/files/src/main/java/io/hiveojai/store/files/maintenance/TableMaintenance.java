package io.hiveojai.store.files.maintenance;

import io.hiveojai.function.IORunnable;
import io.hiveojai.store.files.commit.RewriteFiles;
import io.hiveojai.store.files.commit.SetIndexes;
import io.hiveojai.store.files.commit.SnapshotCommitter;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.fs.OutOfMemory;
import io.hiveojai.store.files.index.IndexWriter;
import io.hiveojai.store.files.read.SnapshotPins;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.files.write.DataFileStaging;
import io.hiveojai.store.files.write.StagedFiles;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The work that follows each commit: a bounded amount of compaction and indexing, snapshot expiry,
 * and orphan file clean-up. A step that fails is logged and left to a later commit. Only running
 * out of memory is reported to the caller.
 */
public final class TableMaintenance {
  private static final Logger LOG = LoggerFactory.getLogger(TableMaintenance.class);
  private static final String BUDGET = "ojai.compaction.budget";
  private static final long DEFAULT_BUDGET = 64 << 20;

  /** Indexing a row is about as much work as rewriting this many bytes. */
  private static final long INDEX_BYTES_PER_ROW = 2;

  private final FileTable table;

  /** How many bytes of files one compaction may rewrite. */
  private final long budget;

  public TableMaintenance(FileTable table, Configuration conf) throws IOException {
    this.table = table;

    try {
      budget = conf.getLongBytes(BUDGET, DEFAULT_BUDGET);
    } catch (IllegalArgumentException e) {
      throw new IOException(
          String.format(
              "Cannot use the setting %s=%s: give a size such as 64m, or 0.",
              BUDGET, conf.get(BUDGET)),
          e);
    }
  }

  public void run() {
    try {
      quietly("compact", this::compact);
      quietly("index", this::index);
      if (isCleanUpDue()) {
        quietly("expire snapshots of", () -> ExpireSnapshots.run(table));
        quietly("clean up orphan files of", () -> OrphanFileCleaner.run(table.uncached()));
        quietly("check", table::deleteIfDropped);
      }
    } catch (OutOfMemoryError e) {
      OutOfMemoryError told =
          new OutOfMemoryError(
              "Cannot compact "
                  + table
                  + ": out of memory ("
                  + e.getMessage()
                  + "). The write before the compaction was committed; do not run it again.");
      told.addSuppressed(e);
      throw told;
    }
  }

  /** Whether this table's writers compact at all. */
  public boolean compacts() {
    return budget > 0;
  }

  /** Builds as many of the missing indexes as the budget allows. */
  public void index() throws IOException {
    IndexWriter indexes = new IndexWriter(table.lastSeenOptions().indexes());
    long snapshotId = table.snapshots().lastSeenId();
    List<DataFile> indexed = new ArrayList<>();
    long left = budget / INDEX_BYTES_PER_ROW;
    for (DataFile file : table.filesAt(snapshotId)) {
      if (left > 0 && indexes.isOutdated(file)) {
        left -= file.rows;
        indexed.add(indexes.index(file, () -> {}));
      }
    }
    if (!indexed.isEmpty()) {
      new SnapshotCommitter(table, new WriteId(UUID.randomUUID(), snapshotId))
          .run(() -> new SetIndexes(indexed));
    }
  }

  private void compact() throws IOException {
    long snapshotId = table.snapshots().lastSeenId();
    List<List<DataFile>> buckets = SortedRuns.buckets(table.filesAt(snapshotId));
    if (buckets.stream().allMatch(bucket -> CompactionPolicy.choose(bucket, budget).isEmpty())) {
      return;
    }
    long pinned = SnapshotPins.COMPACTIONS.pinned(table).max().orElse(0);
    buckets.sort(Comparator.comparingInt(bucket -> -bucket.size()));
    WriteId write = new WriteId(UUID.randomUUID(), snapshotId);
    Compactor compactor = new Compactor(table, write, () -> {});
    List<StagedFiles.Rewrite> rewrites = new ArrayList<>();
    long left = budget;
    boolean done = false;
    try {
      for (List<DataFile> bucket : buckets) {
        // Merging a file that a job is compacting would waste all of the job's work.
        List<DataFile> free = new ArrayList<>(bucket);
        free.removeIf(file -> file.snapshotId() <= pinned);
        for (List<DataFile> chosen : CompactionPolicy.choose(free, left)) {
          rewrites.add(compactor.rewrite(snapshotId, chosen, bucket, pinned > 0));
          left -= CompactionPolicy.workOf(chosen);
        }
      }
      if (!rewrites.isEmpty()) {
        StagedFiles staged = new StagedFiles(Collections.emptyList(), rewrites);
        new SnapshotCommitter(table, write)
            .run(() -> new RewriteFiles(Collections.singletonList(staged)));
      }
      done = true;
    } finally {
      if (!done) {
        new DataFileStaging(table, write).discard();
      }
    }
  }

  /**
   * On an object store it takes many requests to find nothing to do, so it is not done each time.
   */
  private boolean isCleanUpDue() {
    try {
      return !table.fs().isObjectStore() || ExpireSnapshots.isDue(table);
    } catch (IOException e) {
      LOG.warn("Cannot clean up {}; a later commit will try again.", table.root(), e);
      return false;
    }
  }

  private void quietly(String verb, IORunnable step) {
    try {
      step.run();
    } catch (IOException | RuntimeException e) {
      OutOfMemory.rethrowFrom(e);
      LOG.warn("Cannot {} {}; a later commit will try again.", verb, table.root(), e);
    }
  }
}
