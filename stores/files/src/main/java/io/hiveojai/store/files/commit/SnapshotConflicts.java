package io.hiveojai.store.files.commit;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.commit.ConflictException;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.read.FileDocumentReader;
import io.hiveojai.store.files.scan.ReadMode;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.files.table.Snapshot;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks that no commit since a write's base version has changed the documents that it read. */
final class SnapshotConflicts {
  private final FileTable table;
  private final CommitMode mode;
  private long checked;

  SnapshotConflicts(FileTable table, long baseVersion, CommitMode mode) {
    this.table = table;
    this.mode = mode;
    checked = baseVersion;
  }

  /** Checks the snapshots up to {@code upTo}, except those that an earlier call has checked. */
  void requireNone(List<DataFile> ours, long upTo) throws IOException {
    for (; checked < upTo && (mode == CommitMode.OVERWRITE || !ours.isEmpty()); checked++) {
      Snapshot other = table.snapshot(checked + 1).orElse(null);
      // A compaction changes no document.
      if (other != null && other.kind == Snapshot.Kind.COMPACT) {
        continue;
      }
      if (other == null || mode == CommitMode.OVERWRITE || other.kind != Snapshot.Kind.APPEND) {
        throw conflictOver("its documents");
      }
      List<DataFile> added = table.manifests().filesAt(other);
      added.removeIf(file -> file.snapshotId() != other.id);
      for (List<DataFile> theirs : SortedRuns.buckets(added)) {
        byte[] id = sharedId(SortedRuns.inBucket(ours, theirs.get(0).bucket), theirs);
        if (id != null) {
          throw conflictOver("the document " + table.idType().show(id, 0, id.length));
        }
      }
    }
  }

  private byte @Nullable [] sharedId(List<DataFile> mine, List<DataFile> theirs)
      throws IOException {
    try (FileDocumentReader left = idsIn(mine, theirs);
        FileDocumentReader right = idsIn(theirs, mine)) {
      for (boolean more = left.next() && right.next(); more; ) {
        byte[] id = left.id();
        int order = IdRange.compare(id, right.id());
        if (order == 0) {
          return id;
        }
        more = (order < 0 ? left : right).next();
      }
      return null;
    }
  }

  private FileDocumentReader idsIn(List<DataFile> files, List<DataFile> near) {
    Filter range = Filter.of(IdSet.anyOf(near.stream().map(DataFile::idRange)));
    return new FileDocumentReader(
        table,
        files,
        Collections.emptyList(),
        range,
        Projection.of(Collections.emptyList()),
        ReadMode.WITH_DELETIONS,
        () -> {});
  }

  private static IOException conflictOver(String what) {
    return new ConflictException(ConflictException.reason(what));
  }
}
