package io.hiveojai.store.files.commit;

import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.paimon.PaimonCommit;
import io.hiveojai.store.files.paimon.PaimonTable;
import io.hiveojai.store.files.write.StagedFiles;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Adds the files of a write, which hold documents and deletions.
 *
 * <p>Of two rows with the same id, readers take the one whose file has the higher sequence number.
 * That number is the id of the snapshot that added the file, followed by the index of the task that
 * wrote it. It is kept in the manifest and not in the rows, so a commit that must try again with a
 * later snapshot id rewrites no data.
 */
public final class AppendFiles implements SnapshotUpdate {
  private static final int PART_BITS = 20;

  private final List<StagedFiles> parts;
  private final CommitMode mode;
  private final @Nullable SnapshotConflicts conflicts;

  public AppendFiles(PaimonTable table, WriteId write, List<StagedFiles> parts, CommitMode mode)
      throws IOException {
    if (parts.size() > 1 << PART_BITS) {
      throw new IOException("it was written by more than " + (1 << PART_BITS) + " tasks");
    }

    conflicts = write.hasRead() ? new SnapshotConflicts(table, write.baseVersion(), mode) : null;
    this.parts = parts;
    this.mode = mode;
  }

  /** The snapshot that added a file, or the newest of the files that it was merged from. */
  public static long snapshotOf(DataFile file) {
    return file.sequenceNumber() >> PART_BITS;
  }

  @Override
  public List<DataFile> staged() {
    return parts.stream().flatMap(part -> part.files.stream()).collect(Collectors.toList());
  }

  @Override
  public void apply(PaimonCommit commit, long snapshotId) throws IOException {
    List<DataFile> files = new ArrayList<>();
    long sequenceNumber = snapshotId << PART_BITS;
    for (StagedFiles part : parts) {
      for (DataFile file : part.files) {
        files.add(file.withSequenceNumber(sequenceNumber));
      }
      sequenceNumber++;
    }
    if (conflicts != null) {
      conflicts.requireNone(files, snapshotId - 1);
    }
    commit.add(files);
    commit.run(mode);
  }
}
