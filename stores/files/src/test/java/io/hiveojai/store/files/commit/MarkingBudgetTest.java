package io.hiveojai.store.files.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.fs.SyncingFileIO;
import io.hiveojai.store.files.read.ReplacedRows;
import io.hiveojai.store.files.section.StoredFile;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.junit.jupiter.api.Test;

/** Chooses among the entries of files that do not exist. Each has 100 rows. */
class MarkingBudgetTest {
  private static final FileIO IO = SyncingFileIO.temporary();

  @Test
  void everyFileOfEveryBucketGetsItsTurn() {
    List<DataFile> files = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      files.add(file(i / 4, i, i, 1));
    }
    Set<String> marked = new HashSet<>();
    for (int commit = 2; commit < 6; commit++) {
      int id = commit;
      List<DataFile> newer = IntStream.range(0, 3).mapToObj(b -> file(b, 0, 99, id)).toList();
      List<DataFile> chosen = MarkingBudget.choose(files, newer, 500);
      chosen.forEach(file -> marked.add(file.name()));
      files.replaceAll(file -> chosen.contains(file) ? file.withMarkedThrough(id) : file);
    }

    assertThat(marked).hasSize(12);
  }

  @Test
  void aNewerFileIsPaidForOnce() {
    List<DataFile> files = IntStream.range(0, 9).mapToObj(i -> file(0, i, i, 1)).toList();

    assertThat(MarkingBudget.choose(files, List.of(file(0, 0, 99, 2)), 700))
        .isEqualTo(files.subList(0, 6));
  }

  @Test
  void aFileThatExceedsTheBudgetIsMarkedOnceItIsFirst() {
    List<DataFile> files = List.of(file(0, 1, 1, 1), file(0, 2, 2, 1));

    assertThat(MarkingBudget.choose(files, List.of(file(0, 0, 99, 2)), 50))
        .containsExactly(files.get(0));
  }

  @Test
  void theFilesOfAnAppendOnlyTableAreNotComparedInPairs() {
    List<DataFile> files = new ArrayList<>();
    for (int i = 0; i < 30_000; i++) {
      files.add(file(0, i, i, i + 1));
    }
    files.add(file(0, 7, 8, files.size() + 1));

    // Comparing all pairs would take far longer.
    assertTimeout(
        Duration.ofSeconds(3),
        () -> {
          assertThat(ReplacedRows.lackingMarks(files, files)).isEqualTo(files.subList(7, 9));
          assertThat(ReplacedRows.newerThan(files, files)).containsExactly(files.get(30_000));
        });
  }

  private static DataFile file(int bucket, int firstId, int lastId, long snapshotId) {
    StoredFile stored = new StoredFile(StoredFile.newName("data", UUID.randomUUID()), 1, 0);
    DataFile.Rows rows = new DataFile.Rows(100, 0, 0, id(firstId), id(lastId));
    return new DataFile(IO, new Path("/t"), bucket, stored, rows, null)
        .withSequenceNumber(snapshotId << DataFile.PART_BITS)
        .withMarkedThrough(snapshotId - 1);
  }

  private static byte[] id(int number) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(number).array();
  }
}
