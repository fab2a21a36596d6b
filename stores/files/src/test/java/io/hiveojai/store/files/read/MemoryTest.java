package io.hiveojai.store.files.read;

import static io.hiveojai.document.Trees.map;
import static io.hiveojai.store.files.Interrupted.doc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.files.Damage;
import io.hiveojai.store.files.Interrupted;
import io.hiveojai.store.files.LocalTables;
import io.hiveojai.store.files.Steps;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.read.DocumentReader;
import io.hiveojai.store.read.Split;
import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ojai.Value.Type;

@Timeout(60)
class MemoryTest {
  private static final Runnable NO_HEARTBEAT = () -> {};

  @TempDir Path root;

  @Test
  void copiesOfTheClassesShareOneBudget() throws Exception {
    URL classes = MemoryBudget.class.getProtectionDomain().getCodeSource().getLocation();
    long before = free();
    try (URLClassLoader session = new URLClassLoader(new URL[] {classes}, null)) {
      Class<?> copy = session.loadClass(MemoryBudget.class.getName());
      Method ofJvm = copy.getDeclaredMethod("ofJvm");
      Method reserve = copy.getDeclaredMethod("reserve", long.class, long.class, Runnable.class);
      ofJvm.setAccessible(true);
      reserve.setAccessible(true);

      Closeable held = (Closeable) reserve.invoke(ofJvm.invoke(null), 1000, 1000, NO_HEARTBEAT);
      assertThat(free()).isEqualTo(before - 1000);
      held.close();
    }
    assertThat(free()).isEqualTo(before);
  }

  @Test
  void aReaderWaitsUntilAnotherGivesMemoryBack() throws Exception {
    MemoryBudget budget = new MemoryBudget(100, Duration.ofMinutes(1), new WeakHashMap<>());
    MemoryBudget.Reservation first = budget.reserve(10, 80, NO_HEARTBEAT);
    CountDownLatch waiting = new CountDownLatch(1);
    FutureTask<Long> second = inAnotherThread(budget, 30, 90, waiting::countDown);

    waiting.await();
    assertThat(second).isNotDone();
    first.close();

    assertThat(second.get()).isEqualTo(90);
  }

  @Test
  void anIdleHolderDelaysOthersOnlyForAWhile() throws Exception {
    MemoryBudget budget = new MemoryBudget(100, Duration.ofMillis(50), new WeakHashMap<>());
    try (MemoryBudget.Reservation idle = budget.reserve(10, 500, NO_HEARTBEAT)) {
      assertThat(idle.bytes).isEqualTo(100);
      assertThat(inAnotherThread(budget, 30, 90, NO_HEARTBEAT).get()).isEqualTo(30);
    }
  }

  @Test
  void aHolderThatIsKnownToBeIdleIsNotWaitedForAgain() throws Exception {
    MemoryBudget budget = new MemoryBudget(100, Duration.ofMillis(50), new WeakHashMap<>());
    try (MemoryBudget.Reservation idle = budget.reserve(10, 500, NO_HEARTBEAT)) {
      Thread.sleep(60);
      CountDownLatch waited = new CountDownLatch(1);

      assertThat(inAnotherThread(budget, 30, 90, waited::countDown).get()).isLessThan(idle.bytes);
      assertThat(waited.getCount()).isOne();
    }
  }

  @Test
  void aScanCountsAgainstTheBudgetAndMergesInStepsWhenItIsTaken() throws IOException {
    Documents table = Interrupted.create(Damage.storeAt(root), TableOptions.DEFAULT);
    List<Map<String, Object>> documents = writeInterleavedRuns(table);
    Split split = table.table().planSplits(3, Filter.ALL, Long.MAX_VALUE).get(0);
    long before = free();

    try (DocumentReader reader = table.table().read(split, Projection.ALL)) {
      assertThat(reader.next()).isTrue();
      assertThat(free()).isLessThan(before - 3 * 1_000_000);
    }
    try (MemoryBudget.Reservation all = MemoryBudget.ofJvm().reserve(0, before, NO_HEARTBEAT)) {
      assertThat(all.bytes).isEqualTo(before);
      assertThat(table.readAll().equals(documents)).isTrue();
    }
    assertThat(free()).isEqualTo(before);
  }

  @Test
  void aMergeInStepsKeepsTheFieldsThatOnlyTheConditionNames() throws IOException {
    Documents table = Interrupted.create(Damage.storeAt(root), TableOptions.DEFAULT);
    int documents = writeInterleavedRuns(table).size();
    Filter any = LocalTables.where("n", Shape.of(Type.INT), Comparison.NOT_NULL);

    try (MemoryBudget.Reservation all = MemoryBudget.ofJvm().reserve(0, free(), NO_HEARTBEAT)) {
      assertThat(all.bytes).isPositive();
      assertThat(table.read(3, any, Projection.of(List.of(List.of("text")))).size())
          .isEqualTo(documents);
    }
  }

  @Test
  void repetitiveDocumentsAreNotTakenForSmall() throws IOException {
    Documents table = Interrupted.create(Damage.storeAt(root), TableOptions.DEFAULT);
    table.upsert(repetitive(0));

    assertThat(Damage.filesIn(root, "data-.*").get(0).toFile().length()).isLessThan(30_000);
    assertThat(table.table().planSplits(1, Filter.ALL, Long.MAX_VALUE).get(0).bytes())
        .isBetween(100_000L, 110_000L);
  }

  @Test
  void openingATableAgainReadsNoManifestAgain() throws IOException {
    Interrupted.create(Damage.storeAt(root), new TableOptions(40, Duration.ofDays(1)))
        .upsert(IntStream.range(0, 400).mapToObj(i -> doc("k" + i, i)).toList());
    assertThat(Damage.filesIn(root, "files-.*")).hasSize(1);
    List<String> read = new ArrayList<>();
    Documents again = Interrupted.open(onReading(read::add).store("file:" + root));

    assertThat(again.table().planSplits(1, Filter.ALL, Long.MAX_VALUE)).hasSize(40);
    assertThat(read)
        .anyMatch(path -> path.endsWith("snapshot-1"))
        .noneMatch(path -> path.contains("manifest"));
  }

  /** The heap runs out in the compaction after the commit, or while the commit marks rows. */
  @ParameterizedTest
  @CsvSource({"TableMaintenance, was committed", "DeletionMarker, Java heap space"})
  void runningOutOfMemoryIsNeverSwallowed(String step, String message) throws IOException {
    Interrupted.create(Damage.storeAt(root), TableOptions.DEFAULT).upsert(repetitive(1));
    Steps exhausted =
        onReading(
            path -> {
              if (Steps.isCalledFrom(step)) {
                throw new OutOfMemoryError("Java heap space");
              }
            });
    Documents table = Interrupted.open(exhausted.store("file:" + root));

    assertThatThrownBy(() -> table.upsert(repetitive(2)))
        .isInstanceOf(OutOfMemoryError.class)
        .hasMessageContaining(message);
  }

  private static Steps onReading(Consumer<String> listener) {
    return new Steps() {
      @Override
      public void before(Kind kind) {}

      @Override
      public void beforeReading(Object path) {
        listener.accept(path.toString());
      }
    };
  }

  /** Writes three files of two megabytes, none of which replaces a row of another. */
  private static List<Map<String, Object>> writeInterleavedRuns(Documents table)
      throws IOException {
    List<Map<String, Object>> documents =
        IntStream.range(100, 700)
            .mapToObj(i -> map("_id", "k" + i, "n", i, "text", i + "x".repeat(10_000)))
            .toList();
    for (int run = 0; run < 3; run++) {
      int own = run;
      table.upsert(documents.stream().filter(d -> (int) d.get("n") % 3 == own).toList());
    }
    return documents;
  }

  /** A megabyte that compresses to next to nothing. */
  private static List<Map<String, Object>> repetitive(int n) {
    return IntStream.range(100, 200)
        .mapToObj(i -> map("_id", "k" + i, "n", n, "text", "x".repeat(10_000)))
        .toList();
  }

  private static long free() throws IOException {
    try (MemoryBudget.Reservation rest =
        MemoryBudget.ofJvm().reserve(0, Long.MAX_VALUE, NO_HEARTBEAT)) {
      return rest.bytes;
    }
  }

  private static FutureTask<Long> inAnotherThread(
      MemoryBudget budget, long least, long wanted, Runnable heartbeat) {
    FutureTask<Long> task = new FutureTask<>(() -> budget.reserve(least, wanted, heartbeat).bytes);
    new Thread(task).start();
    return task;
  }
}
