package io.hiveojai.store.files.commit;

import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.paimon.PaimonCommit;
import io.hiveojai.store.files.paimon.PaimonTable;
import io.hiveojai.store.files.read.ScanTask;
import io.hiveojai.store.files.write.StagedFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Commits a compaction: it replaces files with those that were merged from them. The new files have
 * the highest sequence number of the old ones, so any write that committed meanwhile still wins. If
 * an overwrite or another compaction has already removed an old file, that merge is dropped.
 */
public final class RewriteFiles implements SnapshotUpdate {
  private final PaimonTable table;
  private final List<List<DataFile>> inputs = new ArrayList<>();
  private final List<List<DataFile>> outputs = new ArrayList<>();

  private final List<DataFile> unused = new ArrayList<>();

  public RewriteFiles(PaimonTable table) {
    this.table = table;
  }

  /** Collects a job's results. A group's files are replaced only if all of its tasks reported. */
  public static RewriteFiles of(PaimonTable table, List<StagedFiles> parts, CommitMode mode)
      throws IOException {
    if (mode == CommitMode.OVERWRITE || parts.stream().anyMatch(part -> part.compacted == null)) {
      throw new IOException("a compaction cannot overwrite the table or add documents to it.");
    }
    RewriteFiles rewrite = new RewriteFiles(table);
    Map<String, Map<Integer, StagedFiles>> groups = new HashMap<>();
    for (StagedFiles part : parts) {
      ScanTask task = Objects.requireNonNull(part.compacted);
      Map<Integer, StagedFiles> arrived =
          groups.computeIfAbsent(task.group.name, name -> new HashMap<>());
      if (arrived.putIfAbsent(task.index, part) == null && arrived.size() == task.group.tasks) {
        Map<String, DataFile> before = new HashMap<>();
        List<DataFile> after = new ArrayList<>();
        for (StagedFiles piece : arrived.values()) {
          ScanTask input = Objects.requireNonNull(piece.compacted);
          input.files.forEach(file -> before.put(file.name(), file));
          after.addAll(piece.files);
        }
        rewrite.add(new ArrayList<>(before.values()), after);
      }
    }
    return rewrite;
  }

  /** All of the files must be in one bucket. */
  public void add(List<DataFile> before, List<DataFile> after) {
    inputs.add(before);
    outputs.add(after);
  }

  @Override
  public List<DataFile> staged() {
    return outputs.stream().flatMap(List::stream).collect(Collectors.toList());
  }

  @Override
  public void apply(PaimonCommit commit, long snapshotId) throws IOException {
    Set<String> present =
        table.filesAt(snapshotId - 1).stream().map(DataFile::name).collect(Collectors.toSet());
    unused.clear();

    for (int i = 0; i < inputs.size(); i++) {
      List<DataFile> before = inputs.get(i);
      if (before.stream().allMatch(file -> present.contains(file.name()))) {
        commit.replace(before, outputs.get(i));
      } else {
        unused.addAll(outputs.get(i));
      }
    }
    commit.run(CommitMode.UPSERT);
  }

  @Override
  public void cleanUp() {
    unused.forEach(file -> file.io.deleteQuietly(file.pathIn(table.root())));
  }
}
