package io.hiveojai.store.files.maintenance;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.function.IORunnable;
import io.hiveojai.store.files.commit.AppendFiles;
import io.hiveojai.store.files.commit.RewriteFiles;
import io.hiveojai.store.files.commit.SnapshotCommitter;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.fs.OutOfMemory;
import io.hiveojai.store.files.paimon.PaimonTable;
import io.hiveojai.store.files.parquet.ReadMode;
import io.hiveojai.store.files.read.RunRewriter;
import io.hiveojai.store.files.read.SnapshotPins;
import io.hiveojai.store.files.write.DataFileStaging;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The work that follows each commit: a compaction of bounded size, snapshot expiry, and orphan file
 * clean-up. A step that fails is logged and left to a later commit. Only running out of memory is
 * reported to the caller.
 */
public final class TableMaintenance {
  private static final Logger LOG = LoggerFactory.getLogger(TableMaintenance.class);
  private static final String BUDGET = "ojai.compaction.budget";
  private static final long DEFAULT_BUDGET = 64 << 20;

  private final PaimonTable table;

  /** How many bytes of files one compaction may rewrite. */
  private final long budget;

  public TableMaintenance(PaimonTable table, Configuration conf) throws IOException {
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
      quietly("expire snapshots of", () -> ExpireSnapshots.run(table));
      quietly("clean up orphan files of", () -> OrphanFileCleaner.run(table));
      quietly("check", table::deleteIfDropped);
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

  private void compact() throws IOException {
    long snapshotId = table.latestSnapshotId();
    List<DataFile> files = table.filesAt(snapshotId);
    long pinned = SnapshotPins.COMPACTIONS.pinned(table).max().orElse(0);
    List<List<DataFile>> buckets = SortedRuns.buckets(files);
    buckets.sort(Comparator.comparingInt(bucket -> -SortedRuns.runs(bucket).size()));
    WriteId write = new WriteId(UUID.randomUUID(), snapshotId);
    DataFileStaging staging = new DataFileStaging(table, write);
    RunRewriter rewriter = staging.newRewriter(() -> {});
    RewriteFiles update = new RewriteFiles(table);
    long left = budget;
    try {
      for (List<DataFile> bucket : buckets) {
        long oldest = bucket.stream().mapToLong(DataFile::sequenceNumber).min().orElse(0);
        // Merging a file that a job is compacting would waste all of the job's work.
        bucket.removeIf(file -> AppendFiles.snapshotOf(file) <= pinned);
        List<DataFile> chosen = CompactionPolicy.choose(bucket, left);
        if (!chosen.isEmpty()) {
          // Deletions can be dropped only if no older run is left for them to hide documents in.
          ReadMode mode =
              chosen.get(0).sequenceNumber() == oldest
                  ? ReadMode.WITH_IDS
                  : ReadMode.WITH_DELETIONS;
          update.add(chosen, rewriter.rewrite(chosen, IdSet.ALL, Projection.ALL, mode));
          left -= CompactionPolicy.workOf(chosen);
        }
      }
      if (left < budget) {
        new SnapshotCommitter(table, write).run(() -> update);
      }
    } finally {
      staging.discard();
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
