package io.hiveojai.store.files;

import io.hiveojai.store.CommitMode;
import io.hiveojai.store.StagedPart;
import io.hiveojai.store.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.paimon.io.CompactIncrement;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataFileMetaSerializer;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.manifest.ManifestCommittable;
import org.apache.paimon.operation.FileStoreCommit;
import org.apache.paimon.table.sink.CommitMessageImpl;
import org.apache.paimon.utils.SnapshotManager;

/**
 * Publishes one write as one snapshot.
 *
 * <p>Of two documents with one id, readers take the one whose file has the higher stamp. A stamp is
 * the id of the snapshot that added the file, followed by the number of the file's part. As stamps
 * are kept in the manifest and not in the rows, a commit that is overtaken just stamps its files
 * again.
 */
final class Commit {
  private static final int PART_BITS = 20;

  private final TableFiles table;
  private final WriteId write;
  private final List<StagedPart> parts;
  private final CommitMode mode;
  private final Staging staging;

  Commit(TableFiles table, WriteId write, List<StagedPart> parts, CommitMode mode) {
    this.table = table;
    this.write = write;
    this.parts = parts;
    this.mode = mode;
    staging = new Staging(table, write);
  }

  void run() throws IOException {
    try {
      table.attempt(
          "write",
          () -> {
            table.volume().exclusively(table.root(), this::publish);
            return this;
          });
    } catch (IOException e) {
      table.deleteIfDropped();
      throw e;
    }
    staging.discard();
    staging.sweepAbandoned();
  }

  private void publish() throws IOException {
    if (parts.size() > 1 << PART_BITS) {
      throw new IOException("it was written by more than " + (1 << PART_BITS) + " tasks");
    }
    long latest = table.latestSnapshotId();
    if (isAmong(write.baseVersion(), latest)) {
      return;
    }
    staging.moveIntoTable(stampedFiles(latest + 1));
    // Every turn but the last was lost to a commit that succeeded, so the table makes progress.
    while (true) {
      try {
        publishAs(latest + 1);
        return;
      } catch (RuntimeException e) {
        long before = latest;
        latest = table.latestSnapshotId();
        if (latest <= before) {
          throw e;
        }
        // A rename can succeed and still report a failure.
        if (isAmong(before, latest)) {
          return;
        }
      }
    }
  }

  /** Whether one of the snapshots after {@code after}, up to {@code last}, is this write's. */
  private boolean isAmong(long after, long last) {
    SnapshotManager snapshots = table.store().snapshotManager();
    for (long id = last; id > after; id--) {
      if (snapshots.snapshot(id).commitUser().equals(write.uuid().toString())) {
        return true;
      }
    }
    return false;
  }

  private void publishAs(long snapshotId) throws IOException {
    Map<String, String> settings = new HashMap<>();
    // With this on, Paimon would give all parts one stamp, and a tie between them no fixed winner.
    settings.put("sequence.snapshot-ordering", "false");
    settings.put("commit.max-retries", "0");
    PaimonStore store =
        table.store(table.root(), table.schemas().latest(), settings, new SnapshotSlot(snapshotId));
    List<DataFileMeta> none = Collections.emptyList();
    ManifestCommittable change = new ManifestCommittable(snapshotId);
    change.addFileCommittable(
        new CommitMessageImpl(
            PaimonStore.PARTITION,
            PaimonStore.BUCKET,
            1,
            new DataIncrement(stampedFiles(snapshotId), none, none),
            CompactIncrement.emptyIncrement()));
    try (FileStoreCommit commit = store.newCommit(write.uuid().toString())) {
      if (mode == CommitMode.OVERWRITE) {
        commit.overwritePartition(Collections.emptyMap(), change);
      } else {
        commit.commit(change, false);
      }
    }
  }

  private List<DataFileMeta> stampedFiles(long snapshotId) throws IOException {
    List<DataFileMeta> files = new ArrayList<>();
    DataFileMetaSerializer serializer = new DataFileMetaSerializer();
    long stamp = snapshotId << PART_BITS;
    for (StagedPart part : parts) {
      for (DataFileMeta file : serializer.deserializeList(part.state())) {
        files.add(file.assignSequenceNumber(stamp, stamp));
      }
      stamp++;
    }
    return files;
  }
}
