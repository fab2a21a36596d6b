package io.hiveojai.store.files.paimon;

import static java.util.Collections.emptyList;

import com.google.common.collect.ImmutableMap;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.SortedRuns;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.io.CompactIncrement;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.manifest.ManifestCommittable;
import org.apache.paimon.operation.FileStoreCommit;
import org.apache.paimon.table.sink.CommitMessageImpl;

/** Has Paimon write the manifests and the snapshot for one {@link CommitAttempt}. */
public final class PaimonCommit {
  private final PaimonStore store;
  private final String user;
  private final ManifestCommittable changes;

  /** The write's UUID is stored as Paimon's commit user, by which a retry finds the snapshot. */
  public PaimonCommit(PaimonTable table, CommitAttempt attempt, UUID write) throws IOException {
    // With snapshot ordering on, Paimon would give all files one sequence number, and then two
    // tasks' rows for the same id would have no fixed winner. Retries are left to our caller.
    Map<String, String> settings =
        ImmutableMap.of("sequence.snapshot-ordering", "false", "commit.max-retries", "0");
    PaimonSchemas schemas = table.schemas();
    store = new PaimonStore(schemas, table.io(), table.root(), schemas.latest(), settings, attempt);
    user = write.toString();
    changes = new ManifestCommittable(attempt.id);
  }

  public void add(List<DataFile> files) {
    for (List<DataFile> bucket : SortedRuns.buckets(files)) {
      DataIncrement added = new DataIncrement(metas(bucket), emptyList(), emptyList());
      change(bucket.get(0).bucket, added, CompactIncrement.emptyIncrement());
    }
  }

  /** All of the files must be in one bucket. */
  public void replace(List<DataFile> before, List<DataFile> after) {
    CompactIncrement replaced = new CompactIncrement(metas(before), metas(after), emptyList());
    change(before.get(0).bucket, DataIncrement.emptyIncrement(), replaced);
  }

  public void run(CommitMode mode) {
    try (FileStoreCommit commit = store.newCommit(user)) {
      if (mode == CommitMode.OVERWRITE) {
        commit.overwritePartition(ImmutableMap.of(), changes);
      } else {
        commit.commit(changes, false);
      }
    }
  }

  private void change(int bucket, DataIncrement added, CompactIncrement replaced) {
    changes.addFileCommittable(
        new CommitMessageImpl(BinaryRow.EMPTY_ROW, bucket, store.buckets(), added, replaced));
  }

  private static List<DataFileMeta> metas(List<DataFile> files) {
    return files.stream().map(file -> file.meta).collect(Collectors.toList());
  }
}
