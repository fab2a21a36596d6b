package io.hiveojai.store.files.commit;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.commit.ConflictException;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.paimon.PaimonTable;
import io.hiveojai.store.files.parquet.ReadMode;
import io.hiveojai.store.files.read.FileDocumentReader;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.apache.paimon.Snapshot;
import org.jspecify.annotations.Nullable;

/** Checks that no commit since a write's base version has changed the documents that it read. */
final class SnapshotConflicts {
  private final PaimonTable table;
  private final CommitMode mode;
  private long checked;

  SnapshotConflicts(PaimonTable table, long baseVersion, CommitMode mode) {
    this.table = table;
    this.mode = mode;
    checked = baseVersion;
  }

  /** Checks the snapshots up to {@code upTo}, except those that an earlier call has checked. */
  void requireNone(List<DataFile> ours, long upTo) throws IOException {
    for (; checked < upTo && (mode == CommitMode.OVERWRITE || !ours.isEmpty()); checked++) {
      Snapshot other = table.snapshot(checked + 1).orElse(null);
      // A compaction changes no document.
      if (other != null && other.commitKind() == Snapshot.CommitKind.COMPACT) {
        continue;
      }
      if (other == null
          || mode == CommitMode.OVERWRITE
          || other.commitKind() != Snapshot.CommitKind.APPEND) {
        throw refuse(ours, "its documents");
      }
      for (List<DataFile> theirs : SortedRuns.buckets(table.manifests().filesAddedBy(other))) {
        byte[] id = sharedId(SortedRuns.inBucket(ours, theirs.get(0).bucket), theirs);
        if (id != null) {
          throw refuse(ours, "the document " + table.store().idType().show(id, 0, id.length));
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
        range,
        Projection.of(Collections.emptyList()),
        ReadMode.WITH_DELETIONS,
        () -> {});
  }

  /** Also deletes the write's files, because it will never be committed. */
  private IOException refuse(List<DataFile> ours, String what) {
    ours.forEach(file -> file.io.deleteQuietly(file.path));
    return new ConflictException(ConflictException.reason(what));
  }
}
