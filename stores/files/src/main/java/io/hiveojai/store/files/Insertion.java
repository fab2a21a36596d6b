package io.hiveojai.store.files;

import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.paimon.io.CompactIncrement;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.manifest.ManifestCommittable;
import org.apache.paimon.operation.FileStoreCommit;
import org.jspecify.annotations.Nullable;

/**
 * Adds new documents and deletions.
 *
 * <p>Of two documents with one id, readers take the one whose file has the higher stamp. A stamp is
 * the id of the snapshot that added the file, followed by the number of the file's part. As stamps
 * are kept in the manifest and not in the rows, a commit that is overtaken just stamps its files
 * again.
 */
final class Insertion implements Change {
  private static final int PART_BITS = 20;

  private final PaimonStore store;
  private final List<Part> parts;
  private final CommitMode mode;
  private final @Nullable Conflicts conflicts;

  Insertion(TableFiles table, WriteId write, List<Part> parts, CommitMode mode) throws IOException {
    if (parts.size() > 1 << PART_BITS) {
      throw new IOException("it was written by more than " + (1 << PART_BITS) + " tasks");
    }
    store = table.store();
    conflicts = write.hasRead() ? new Conflicts(table, write.baseVersion(), mode) : null;
    this.parts = parts;
    this.mode = mode;
  }

  /** The snapshot that added a file, or the newest of the files that it was merged from. */
  static long snapshotOf(DataFile file) {
    return file.stamp() >> PART_BITS;
  }

  @Override
  public List<DataFile> staged() {
    return parts.stream().flatMap(part -> part.files.stream()).collect(Collectors.toList());
  }

  @Override
  public void apply(FileStoreCommit commit, long snapshotId) throws IOException {
    List<DataFile> files = new ArrayList<>();
    long stamp = snapshotId << PART_BITS;
    for (Part part : parts) {
      for (DataFile file : part.files) {
        files.add(file.stamped(store, stamp));
      }
      stamp++;
    }
    if (conflicts != null) {
      conflicts.requireNone(files, snapshotId - 1);
    }
    ManifestCommittable change = new ManifestCommittable(snapshotId);
    List<DataFileMeta> none = Collections.emptyList();
    for (List<DataFile> bucket : Overlap.buckets(files)) {
      change.addFileCommittable(
          store.message(
              bucket.get(0).bucket,
              new DataIncrement(DataFile.metas(bucket), none, none),
              CompactIncrement.emptyIncrement()));
    }
    if (mode == CommitMode.OVERWRITE) {
      commit.overwritePartition(Collections.emptyMap(), change);
    } else {
      commit.commit(change, false);
    }
  }
}
