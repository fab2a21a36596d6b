package io.hiveojai.store.files;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.function.IORunnable;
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
 * The bounded work that follows each commit. Whatever of it fails is left to a later commit, and is
 * reported only if the heap ran out.
 */
final class Upkeep {
  private static final Logger LOG = LoggerFactory.getLogger(Upkeep.class);
  private static final String BUDGET = "ojai.compaction.budget";
  private static final long DEFAULT_BUDGET = 64 << 20;

  private final TableFiles table;
  private final long budget;

  Upkeep(TableFiles table, Configuration conf) throws IOException {
    this.table = table;
    budget = budgetIn(conf);
  }

  /** In bytes of files that are rewritten. */
  private static long budgetIn(Configuration conf) throws IOException {
    try {
      return conf.getLongBytes(BUDGET, DEFAULT_BUDGET);
    } catch (IllegalArgumentException e) {
      throw new IOException(
          "Cannot use the setting "
              + BUDGET
              + "="
              + conf.get(BUDGET)
              + ": give a size such as 64m, or 0.",
          e);
    }
  }

  void run() {
    try {
      quietly("compact", this::compact);
      quietly("expire snapshots of", () -> Expiry.run(table));
      quietly("sweep", new Sweep(table)::run);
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
    long claimed = Notices.ofCompactions(table).snapshots().max().orElse(0);
    List<List<DataFile>> buckets = Overlap.buckets(files);
    buckets.sort(Comparator.comparingInt(bucket -> -Overlap.runs(bucket).size()));
    WriteId write = new WriteId(UUID.randomUUID(), snapshotId);
    Staging staging = new Staging(table, write);
    Rewrite rewrite = new Rewrite(table, table.volume().io(), staging.root(), () -> {});
    Replacement replacement = new Replacement(table);
    long left = budget;
    try {
      for (List<DataFile> bucket : buckets) {
        long oldest = bucket.stream().mapToLong(DataFile::stamp).min().orElse(0);
        // Merging a file that a job is compacting would waste all of the job's work.
        bucket.removeIf(file -> Insertion.snapshotOf(file) <= claimed);
        List<DataFile> chosen = Tiers.choose(bucket, left);
        if (!chosen.isEmpty()) {
          Purpose purpose = chosen.get(0).stamp() == oldest ? Purpose.LOOK_UP : Purpose.CHANGES;
          replacement.add(
              chosen,
              rewrite.of(
                  chosen, IdSet.ALL, Projection.ALL, purpose, DataFile.highestStamp(chosen)));
          left -= Tiers.workOf(chosen);
        }
      }
      if (left < budget) {
        new Commit(table, write).run(() -> replacement);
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
