package io.hiveojai.store.files.commit;

import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.files.write.StagedFiles;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds the files of a write, which hold documents and deletions.
 *
 * <p>Of two rows with the same id, readers take the one whose file has the higher sequence number.
 * That number is the id of the snapshot that added the file, followed by the index of the task that
 * wrote it. It is kept in the metadata and not in the rows, so a commit that must try again with a
 * later snapshot id rewrites no data.
 */
public final class AppendFiles implements SnapshotUpdate {
  private static final int MOST_PARTS = 1 << DataFile.PART_BITS;

  private final List<StagedFiles> parts;
  private final List<DataFile> files = new ArrayList<>();
  private final RewriteFiles rewrites;
  private final CommitMode mode;
  private final @Nullable SnapshotConflicts conflicts;

  public AppendFiles(FileTable table, WriteId write, List<StagedFiles> parts, CommitMode mode)
      throws IOException {
    if (parts.size() > MOST_PARTS) {
      throw new IOException("it was written by more than " + MOST_PARTS + " tasks");
    }
    conflicts = write.hasRead() ? new SnapshotConflicts(table, write.baseVersion(), mode) : null;
    this.parts = parts;
    this.mode = mode;
    parts.forEach(part -> files.addAll(part.files));
    rewrites = new RewriteFiles(parts);
  }

  @Override
  public List<DataFile> staged() {
    List<DataFile> staged = new ArrayList<>(files);
    staged.addAll(rewrites.staged());
    return staged;
  }

  @Override
  public boolean hasTaskCompactions() {
    return parts.stream().anyMatch(part -> !part.rewrites.isEmpty());
  }

  @Override
  public void apply(NextSnapshot next) throws IOException {
    if (conflicts != null) {
      conflicts.requireNone(files, next.id - 1);
    }
    if (mode == CommitMode.OVERWRITE) {
      next.overwrite();
    }
    for (int part = 0; part < parts.size(); part++) {
      for (DataFile file : parts.get(part).files) {
        next.append(file, part);
      }
    }
    rewrites.apply(next);
  }
}
