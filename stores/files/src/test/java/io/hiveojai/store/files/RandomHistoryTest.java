package io.hiveojai.store.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.function.IOSupplier;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.Documents;
import io.hiveojai.store.Repairable;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.files.read.SnapshotPins;
import io.hiveojai.store.files.shred.ColumnFileWriter;
import io.hiveojai.store.files.write.StagedFiles;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * After any sequence of changes, every kept version has exactly the documents that it was given.
 */
class RandomHistoryTest {
  private static final long SEED = Long.getLong("test.seed", 1);
  private static final ByteBuffer NO_FIELDS = ByteBuffer.allocate(0);

  @TempDir Path store;
  private Random random;
  private MixedDocuments documents;
  private Documents table;
  private int ids;

  /** The documents of each version, from 0 on. */
  private final List<Map<String, ByteBuffer>> versions = new ArrayList<>(List.of(Map.of()));

  /** The writes and full compactions that are still to be committed. Each gives the documents. */
  private final List<IOSupplier<Map<String, ByteBuffer>>> jobs = new ArrayList<>();

  /** How many more tasks may write enough to take on some compaction. */
  private int largeTasks;

  private int taskRewrites;

  private final StringBuilder steps = new StringBuilder();

  @ParameterizedTest
  @CsvSource({"1, 1, 30, 70", "2, 1, 300, 50", "3, 3, 300, 40", "4, 40, 200, 12", "5, 1, 9000, 8"})
  void aNewTable(int seed, int buckets, int idCount, int changes) throws IOException {
    table = LocalTables.create(store, new TableOptions(buckets, Duration.ofDays(1)), "0");
    run(seed, idCount, changes);
  }

  @ParameterizedTest
  @CsvSource({"7, 1", "8, 2"})
  void tasksThatCompact(int seed, int buckets) throws IOException {
    largeTasks = 15;
    aNewTable(seed, buckets, 300, 50);

    // Another seed may leave the tasks nothing to do.
    assertThat(taskRewrites > 0 || SEED != 1).as("a task has compacted").isTrue();
  }

  @Test
  void aTableWithFilesOfFormat1() throws IOException {
    openFormat1();
    run(6, 400, 12);
  }

  @Tag("full")
  @RepeatedTest(40)
  void manyTables(RepetitionInfo repetition) throws IOException {
    int number = repetition.getCurrentRepetition();
    largeTasks = number % 4 < 2 ? 15 : 0;
    if (number % 10 == 0) {
      openFormat1();
      run(100 + number, 400, 15);
    } else {
      aNewTable(100 + number, 1 + number % 3 / 2, number % 2 == 0 ? 20 : 200, 80);
    }
  }

  private void openFormat1() throws IOException {
    Damage.copy(PagedFixture.STORE, store);
    LocalTables.makeRecent(store);
    table = LocalTables.open(store, "0");
    // Format1PagesTest checks these.
    for (int version = 1; version <= PagedFixture.LATEST; version++) {
      List<Split> splits = table.table().planSplits(version, Filter.ALL, Long.MAX_VALUE);
      versions.add(Encoded.read(table.table(), splits, Projection.ALL));
    }
  }

  private void run(int seed, int idCount, int changes) throws IOException {
    random = new Random(1000 * SEED + seed);
    documents = new MixedDocuments(seed);
    ids = idCount;
    for (int change = 0; change < changes || !jobs.isEmpty(); change++) {
      // With a budget of one byte, tasks compact and the maintenance after a commit does not.
      table = LocalTables.open(store, List.of("0", "1", "1", "20k", "64m").get(random.nextInt(5)));
      Map<String, ByteBuffer> latest = change < changes ? change() : commitJob();
      while (versions.size() <= table.table().version()) {
        versions.add(latest);
      }
      check(versions.size() - 1, latest);
    }
    for (int version = 0; version < versions.size(); version++) {
      check(version, versions.get(version));
    }
    assertThat(((Repairable) table.table()).findDamage().damage()).isEmpty();
  }

  /** Returns the documents that the table has afterwards. */
  private Map<String, ByteBuffer> change() throws IOException {
    switch (random.nextInt(20)) {
      case 0 -> {
        return write(CommitMode.OVERWRITE);
      }
      case 1 -> {
        int version = random.nextInt(versions.size());
        steps.append(" restore-").append(version);
        table.table().restore(version);
        return versions.get(version);
      }
      case 2 -> {
        steps.append(" index");
        table
            .table()
            .setIndexes(List.of(List.of("a"), List.of("b", "c")).subList(0, random.nextInt(3)));
      }
      case 3, 4 -> stageJob();
      case 5, 6, 7, 8, 9 -> {
        return commitJob();
      }
      default -> {
        return write(CommitMode.UPSERT);
      }
    }
    return latest();
  }

  private Map<String, ByteBuffer> write(CommitMode mode) throws IOException {
    Map<String, ByteBuffer> written = new TreeMap<>();
    Set<String> deleted = new HashSet<>();
    WriteId write = table.begin();
    List<StagedPart> parts = new ArrayList<>();
    steps.append(' ').append(mode);
    for (int left = random.nextInt(3) > 0 ? 1 : random.nextInt(5); left > 0; left--) {
      boolean deletes = random.nextInt(3) == 0;
      Map<String, ByteBuffer> part = new TreeMap<>();
      int first = random.nextBoolean() ? 0 : random.nextInt(ids);
      int span = random.nextBoolean() ? ids - first : 1 + random.nextInt(ids - first);
      int era = random.nextInt(3);
      for (int i = first, step = 1 + random.nextInt(3); i < first + span; i += step) {
        // The documents of a later block drift away from those of the first.
        int drift = (i - first) / (step * ColumnFileWriter.BLOCK_ROWS);
        part.put(PagedFixture.id(i), deletes ? NO_FIELDS : Encoded.of(documents.next(era + drift)));
      }
      if (!deletes && largeTasks > 0 && isWorthCompacting()) {
        largeTasks--;
        byte[] large = new byte[1 << 20];
        random.nextBytes(large);
        part.put(PagedFixture.id(first), Encoded.of(Map.of("large", ByteBuffer.wrap(large))));
      }
      steps.append(deletes ? '-' : '+').append(part.size());
      DocumentTable target = table.table();
      parts.add(
          Encoded.stage(
              deletes ? target.stageDeletions(write) : target.stage(write, Map.of()), part));
      written.putAll(part);
      if (deletes) {
        deleted.addAll(part.keySet());
      } else {
        deleted.removeAll(part.keySet());
      }
    }
    for (StagedPart part : parts) {
      taskRewrites += StagedFiles.decode(LocalTables.internalsOf(store), part).rewrites.size();
    }
    IOSupplier<Map<String, ByteBuffer>> commit =
        () -> {
          table.table().commit(write, parts, mode);
          Map<String, ByteBuffer> after =
              new TreeMap<>(mode == CommitMode.UPSERT ? latest() : Map.of());
          after.putAll(written);
          after.keySet().removeAll(deleted);
          return after;
        };
    if (random.nextInt(3) > 0) {
      return commit.get();
    }
    steps.append("-late");
    jobs.add(commit);
    return latest();
  }

  private boolean isWorthCompacting() throws IOException {
    return LocalTables.dataFilesIn(store).stream()
        .anyMatch(file -> 4 * file.replacedRows() >= file.rows);
  }

  private void stageJob() throws IOException {
    WriteId job = table.begin();
    List<StagedPart> parts = table.compact(job, splitBytes());
    jobs.add(
        () -> {
          table.table().commit(job, parts, CommitMode.UPSERT);
          return latest();
        });
    steps.append(" stage-job");
    if (random.nextInt(3) > 0) {
      // A slow job's pin lapses, and other commits then take no care of it.
      SnapshotPins.COMPACTIONS.unpin(LocalTables.internalsOf(store), job.baseVersion());
      steps.append("-unpinned");
    }
  }

  private Map<String, ByteBuffer> commitJob() throws IOException {
    if (!jobs.isEmpty()) {
      int job = random.nextInt(jobs.size());
      steps.append(" commit-job-").append(job);
      return jobs.remove(job).get();
    }
    return latest();
  }

  private Map<String, ByteBuffer> latest() {
    return versions.get(versions.size() - 1);
  }

  private long splitBytes() {
    return random.nextBoolean() ? Long.MAX_VALUE : 1 + random.nextInt(10 * ids + 3000);
  }

  private void check(int version, Map<String, ByteBuffer> expected) throws IOException {
    String place = "seed " + SEED + ", version " + version + " of" + steps;
    DocumentTable read = table.table();
    List<Split> splits = read.planSplits(version, Filter.ALL, splitBytes());
    Encoded.assertSame(
        random.nextBoolean()
            ? Encoded.read(read, splits, Projection.ALL)
            : Encoded.readInBatches(read, splits, Projection.ALL, 1 + random.nextInt(1500)),
        expected,
        place);
    assertThat(splits.stream().mapToLong(Split::rows).sum())
        .as(place)
        .isGreaterThanOrEqualTo(expected.size());
    if (version == read.version()) {
      assertThat(LocalTables.describe(table).documents()).as(place).isEqualTo(expected.size());
    }
  }
}
