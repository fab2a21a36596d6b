package io.hiveojai.store.files.commit;

import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.JsonObject;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.files.table.Snapshot;
import io.hiveojai.store.files.table.SnapshotHistory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A snapshot in the making. It starts with the files of the latest one. */
public final class NextSnapshot {
  public final long id;

  private final FileTable table;
  private final @Nullable Snapshot latest;
  private final Map<String, DataFile> files = new LinkedHashMap<>();

  /** The files in which writes have put their rows: those of the latest snapshot, and new ones. */
  private final List<DataFile> written = new ArrayList<>();

  private Snapshot.@Nullable Kind kind;
  private long staleBefore;

  NextSnapshot(FileTable table, long id) throws IOException {
    this.table = table;
    this.id = id;
    latest = id == 1 ? null : new SnapshotHistory(table).kept(id - 1);
    if (latest != null) {
      // A commit must not inherit damage.
      table.schemas().requirePresent(latest.schemaId);
      written.addAll(table.manifests().filesAt(latest));
      written.forEach(file -> files.put(file.name(), file));
      staleBefore = latest.staleBefore;
    }
  }

  /** Removes every file. */
  void overwrite() {
    kind = Snapshot.Kind.OVERWRITE;
    staleBefore = id;
    files.clear();
    written.clear();
  }

  /** Adds a file with new rows, which replace those of every other file so far. */
  void append(DataFile staged, int part) {
    kind = kind == Snapshot.Kind.OVERWRITE ? kind : Snapshot.Kind.APPEND;
    DataFile file =
        inTable(staged)
            .withSequenceNumber((id << DataFile.PART_BITS) + part)
            .withMarkedThrough(id - 1);
    files.put(file.name(), file);
    written.add(file);
  }

  /**
   * Replaces files with those that were merged from them, unless one is gone or the merge is stale.
   * The new files get the highest sequence number of the old, so any later write still wins.
   *
   * <p>Readers rely on this rule, which a merge must keep: a later version of an id always lies in
   * a file with a higher sequence number. A merge raises the number of an older file's rows,
   * perhaps above that of a file which it does not include. So it must leave out every row that any
   * file of {@code plannedOn} has replaced, whether or not that row is marked yet.
   *
   * @param plannedOn the snapshot whose replaced rows the merge has left out
   * @param keptDeletions whether the new files still have the rows that mark deletions
   */
  void replace(List<DataFile> before, List<DataFile> after, long plannedOn, boolean keptDeletions) {
    if (before.isEmpty()
        || plannedOn < staleBefore
        || !before.stream().allMatch(file -> files.containsKey(file.name()))
        || (!keptDeletions && hasNeededDeletions(before))) {
      return;
    }
    kind = kind == null ? Snapshot.Kind.COMPACT : kind;
    before.forEach(file -> files.remove(file.name()));
    if (!keptDeletions) {
      before.forEach(this::forgetDeletionsOf);
    }
    long sequenceNumber = DataFile.maxSequenceNumber(before);
    for (DataFile file : after) {
      files.put(
          file.name(),
          inTable(file).withSequenceNumber(sequenceNumber).withMarkedThrough(plannedOn));
    }
  }

  /** Gives a file the index of another description of it, if the file is still there. */
  void setIndex(DataFile indexed) {
    DataFile file = files.get(indexed.name());
    if (file != null) {
      kind = kind == null ? Snapshot.Kind.COMPACT : kind;
      files.put(file.name(), file.withIndex(indexed.index()));
    }
  }

  boolean isChanged() {
    return kind != null;
  }

  boolean isCompaction() {
    return kind == Snapshot.Kind.COMPACT;
  }

  List<DataFile> files() {
    return new ArrayList<>(files.values());
  }

  List<DataFile> written() {
    return written;
  }

  void update(DataFile file) {
    files.put(file.name(), file);
  }

  /** Removes a file that has nothing left to tell. */
  void drop(DataFile file) {
    files.remove(file.name());
    forgetDeletionsOf(file);
  }

  /** Writes what the snapshot needs besides its own file. */
  Snapshot complete(UUID write) throws IOException {
    JsonObject header =
        Snapshot.header(
            id,
            table.schemas().upgrade(),
            write,
            Objects.requireNonNull(kind),
            System.currentTimeMillis(),
            staleBefore);
    return table.manifests().complete(header, files(), latest);
  }

  /**
   * Whether another file lacks the marks of deletions in these. A slower compaction may have added
   * such a file since these were merged.
   */
  private boolean hasNeededDeletions(List<DataFile> merged) {
    Set<String> names = merged.stream().map(DataFile::name).collect(Collectors.toSet());
    List<DataFile> others = SortedRuns.inBucket(files(), merged.get(0).bucket);
    others.removeIf(file -> names.contains(file.name()));
    return merged.stream()
        .filter(file -> file.deletions > 0)
        .anyMatch(file -> others.stream().anyMatch(other -> other.lacksMarksOf(file)));
  }

  private void forgetDeletionsOf(DataFile file) {
    staleBefore = file.deletions > 0 ? Math.max(staleBefore, file.snapshotId()) : staleBefore;
  }

  private DataFile inTable(DataFile staged) {
    return staged.copy(table.io(), table.root(), staged.stored);
  }
}
