package io.hiveojai.store.files;

import io.hiveojai.store.commit.CommitMode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.paimon.fs.Path;
import org.apache.paimon.io.CompactIncrement;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.manifest.ManifestCommittable;
import org.apache.paimon.operation.FileStoreCommit;

/**
 * Puts merged files in the place of those that they were merged from. They have the highest stamp
 * of those, so any write that committed meanwhile still wins. A merge of files that are no longer
 * all in the table is dropped: an overwrite or another compaction came first.
 */
final class Replacement implements Change {
  private final TableFiles table;
  private final List<List<DataFile>> inputs = new ArrayList<>();
  private final List<List<DataFile>> outputs = new ArrayList<>();

  private final List<DataFile> unused = new ArrayList<>();

  Replacement(TableFiles table) {
    this.table = table;
  }

  /** Of a job's parts. Files are replaced only if every share that they went into is here. */
  static Replacement of(TableFiles table, List<Part> parts, CommitMode mode) throws IOException {
    if (mode == CommitMode.OVERWRITE || parts.stream().anyMatch(part -> part.compacted == null)) {
      throw new IOException("a compaction cannot overwrite the table or add documents to it.");
    }
    Replacement replacement = new Replacement(table);
    Map<String, Map<Integer, Part>> wholes = new HashMap<>();
    for (Part part : parts) {
      Share share = Objects.requireNonNull(part.compacted);
      Map<Integer, Part> arrived =
          wholes.computeIfAbsent(share.whole.name, name -> new HashMap<>());
      if (arrived.putIfAbsent(share.index, part) == null && arrived.size() == share.whole.shares) {
        Map<String, DataFile> before = new HashMap<>();
        List<DataFile> after = new ArrayList<>();
        for (Part piece : arrived.values()) {
          Objects.requireNonNull(piece.compacted)
              .files
              .forEach(file -> before.put(file.name(), file));
          after.addAll(piece.files);
        }
        replacement.add(new ArrayList<>(before.values()), after);
      }
    }
    return replacement;
  }

  /** All are of one bucket. */
  void add(List<DataFile> before, List<DataFile> after) {
    inputs.add(before);
    outputs.add(after);
  }

  @Override
  public List<DataFile> staged() {
    return outputs.stream().flatMap(List::stream).collect(Collectors.toList());
  }

  @Override
  public void apply(FileStoreCommit commit, long snapshotId) throws IOException {
    Set<String> present =
        table.filesAt(snapshotId - 1).stream().map(DataFile::name).collect(Collectors.toSet());
    unused.clear();
    ManifestCommittable change = new ManifestCommittable(snapshotId);
    for (int i = 0; i < inputs.size(); i++) {
      List<DataFile> before = inputs.get(i);
      if (before.stream().allMatch(file -> present.contains(file.name()))) {
        CompactIncrement files =
            new CompactIncrement(
                DataFile.metas(before), DataFile.metas(outputs.get(i)), Collections.emptyList());
        change.addFileCommittable(
            table.store().message(before.get(0).bucket, DataIncrement.emptyIncrement(), files));
      } else {
        unused.addAll(outputs.get(i));
      }
    }
    commit.commit(change, false);
  }

  @Override
  public void tidy() {
    for (DataFile file : unused) {
      file.io.deleteQuietly(new Path(table.store().bucketFolder(file.bucket), file.name()));
    }
  }
}
