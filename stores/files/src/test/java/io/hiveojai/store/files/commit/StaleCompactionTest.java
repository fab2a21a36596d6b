package io.hiveojai.store.files.commit;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.files.Interrupted;
import io.hiveojai.store.files.LocalTables;
import io.hiveojai.store.files.Steps;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.maintenance.FullCompaction;
import io.hiveojai.store.files.read.ScanTask;
import io.hiveojai.store.files.read.SnapshotPins;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A compaction that began before a deletion never brings the deleted documents back. */
class StaleCompactionTest {
  private static final List<Map<String, Object>> DELETED = documents(0, 100);
  private static final List<Map<String, Object>> KEPT = documents(100, 200);

  @TempDir Path store;
  private Documents table;
  private WriteId job;
  private List<StagedPart> merged;

  /** Stages a job whose pin has lapsed, and then deletes documents that it has merged. */
  @BeforeEach
  void deleteBehindAJob() throws IOException {
    table = LocalTables.create(store, TableOptions.DEFAULT, "0");
    table.upsert(documents(0, 150));
    table.upsert(documents(150, 200));
    job = table.begin();
    merged = table.compact(job, Long.MAX_VALUE);
    SnapshotPins.COMPACTIONS.unpin(LocalTables.internalsOf(store), job.baseVersion());
    LocalTables.delete(table, DELETED);
  }

  @Test
  void theDeletionsAreMarkedInWhatItWrote() throws IOException {
    table.table().commit(job, merged, CommitMode.UPSERT);

    assertThat(LocalTables.dataFilesIn(store)).map(DataFile::replacedRows).containsExactly(100L);
    assertThat(table.readAll()).isEqualTo(KEPT);
  }

  @Test
  void itIsDroppedOnceTheDeletionsAreForgotten() throws IOException {
    table.upsert(KEPT.subList(0, 1));
    assertThat(LocalTables.dataFilesIn(store)).allMatch(file -> file.deletions == 0);
    long version = table.table().version();

    table.table().commit(job, merged, CommitMode.UPSERT);

    assertThat(table.table().version()).isEqualTo(version);
    assertThat(table.readAll()).isEqualTo(KEPT);
  }

  /** The job is committed without marks while a merge that forgets the deletions is under way. */
  @Test
  void aLaterMergeIsDroppedIfTheJobsFilesStillNeedItsDeletions() throws IOException {
    FileTable internals = LocalTables.internalsOf(store);
    WriteId later = table.begin();
    List<DataFile> deletions = LocalTables.dataFilesIn(store);
    deletions.removeIf(file -> file.deletions == 0);
    ScanTask task =
        new ScanTask(
            new ScanTask.Group(later.baseVersion(), 1), 0, deletions, List.of(), Filter.ALL);
    StagedPart forgetting = FullCompaction.stage(internals, later, task, () -> {});
    Steps withoutMarks =
        kind -> {
          if (Steps.isCalledFrom("DeletionMarker")) {
            throw new IOException("No space left on device");
          }
        };
    Interrupted.open(withoutMarks.store("file:" + store))
        .table()
        .commit(job, merged, CommitMode.UPSERT);
    assertThat(LocalTables.dataFilesIn(store)).hasSize(2).noneMatch(DataFile::hasReplacedRows);

    table.table().commit(later, List.of(forgetting), CommitMode.UPSERT);

    assertThat(table.readAll()).isEqualTo(KEPT);
  }

  private static List<Map<String, Object>> documents(int from, int until) {
    return IntStream.range(from, until).mapToObj(i -> map("_id", "k" + (1000 + i))).toList();
  }
}
