package io.hiveojai.store.files.maintenance;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TableSummary;
import io.hiveojai.store.Version;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.files.Encoded;
import io.hiveojai.store.files.LocalTables;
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
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However long loads go on, the replaced rows and the files stay few, without an operator. */
class SteadyLoadTest {
  private static final long SEED = Long.getLong("test.seed", 1);

  @TempDir Path store;
  private final Random random = new Random(SEED);
  private final Map<String, ByteBuffer> expected = new TreeMap<>();
  private Documents table;

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void theCommittingProcessKeepsUpWithSmallLoads(int buckets) throws IOException {
    table = LocalTables.create(store, new TableOptions(buckets, Duration.ofDays(1)), "64m");
    load(IntStream.range(0, 3000), 1, 500);
    for (int round = 0; round < 30; round++) {
      int size = 1 + random.nextInt(random.nextBoolean() ? 20 : 900);
      if (random.nextInt(5) == 0) {
        delete(random.ints(size / 3 + 1, 0, 3000));
      } else {
        load(random.ints(size, 0, 3000), 1 + random.nextInt(3), 500);
      }
      assertBounded(round, 0.35, 14 * buckets);
    }
    assertDocumentsAreRight();
  }

  /** The budget allows the committing process no rewrite at all. */
  @Test
  void theTasksKeepUpWithLargeLoads() throws IOException {
    table = LocalTables.create(store, TableOptions.DEFAULT, "1");
    load(IntStream.range(0, 1600), 4, 6000);
    for (int round = 0; round < 24; round++) {
      load(random.ints(0, 1600).distinct().limit(400), 2, 6000);
      assertBounded(round, 0.45, 15);
    }
    assertThat(table.table().history(99)).noneMatch(v -> v.cause() == Version.Cause.COMPACTION);
    assertDocumentsAreRight();
  }

  @Test
  void whatATaskHasRewrittenIsDroppedIfItWouldUndoADeletion() throws IOException {
    table = LocalTables.create(store, TableOptions.DEFAULT, "1");
    load(IntStream.range(0, 400), 1, 6000);
    load(IntStream.range(0, 150), 1, 1);
    WriteId slow = table.begin();
    StagedPart part = stage(slow, IntStream.range(1000, 1200), 6000);
    assertThat(StagedFiles.decode(LocalTables.internalsOf(store), part).rewrites).hasSize(1);
    delete(IntStream.range(200, 300));
    load(IntStream.of(0), 1, 1);

    table.table().commit(slow, List.of(part), CommitMode.UPSERT);

    assertDocumentsAreRight();
  }

  private void load(IntStream numbers, int tasks, int bytes) throws IOException {
    int[] all = numbers.toArray();
    WriteId write = table.begin();
    List<StagedPart> parts = new ArrayList<>();
    for (int task = 0; task < tasks; task++) {
      int from = all.length * task / tasks;
      parts.add(stage(write, Arrays.stream(all, from, all.length * (task + 1) / tasks), bytes));
    }
    table.table().commit(write, parts, CommitMode.UPSERT);
  }

  private StagedPart stage(WriteId write, IntStream numbers, int bytes) throws IOException {
    Map<String, ByteBuffer> documents = new TreeMap<>();
    for (int number : numbers.toArray()) {
      byte[] noise = new byte[bytes];
      random.nextBytes(noise);
      documents.put("k" + number, Encoded.of(map("noise", ByteBuffer.wrap(noise))));
    }
    expected.putAll(documents);
    return Encoded.stage(table.table().stage(write, Map.of()), documents);
  }

  private void delete(IntStream numbers) throws IOException {
    List<String> ids = numbers.mapToObj(number -> "k" + number).toList();
    ids.forEach(expected::remove);
    LocalTables.delete(table, ids.stream().map(id -> map("_id", id)).toList());
  }

  private void assertBounded(int round, double mostReplaced, int mostFiles) throws IOException {
    TableSummary.Files summary = LocalTables.describe(table);
    double share = (double) summary.replacedRows() / (summary.replacedRows() + summary.documents());
    assertThat(share).as("seed %d, round %d", SEED, round).isLessThan(mostReplaced);
    assertThat(summary.files()).as("seed %d, round %d", SEED, round).isLessThan(mostFiles);
  }

  private void assertDocumentsAreRight() throws IOException {
    List<Split> splits = table.table().planSplits(table.table().version(), Filter.ALL, 1 << 20);
    Encoded.assertSame(
        Encoded.read(table.table(), splits, Projection.ALL), expected, "seed " + SEED);
  }
}
