package io.hiveojai.store.files;

import static io.hiveojai.store.files.Interrupted.doc;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.commit.CommitStateUnknownException;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Cuts a write short at each step, from its first staged file to the end of table maintenance. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class FaultContract {
  private static final String FULL = "No space left on device";
  private static final long SEED = Long.getLong("test.seed", 1);
  private static final Steps UNWATCHED = kind -> {};

  /** The URI of an empty folder. */
  abstract String newFolder();

  /** 1 tries every step; n tries every nth, from a start that the seed picks. */
  abstract int stride();

  @ParameterizedTest
  @EnumSource
  void aKilledWriteIsWholeOrAbsent(Interrupted write) throws Exception {
    String folder = newFolder();
    int steps = prepare(write, folder);
    String stores = sample(steps).stream().map(String::valueOf).collect(Collectors.joining(","));
    Process writer = OtherProcess.java("1g", Interrupted.class, write.name(), folder, stores);
    Set<Integer> acknowledged;
    try {
      acknowledged =
          writer
              .inputReader()
              .lines()
              .takeWhile(line -> !line.isEmpty())
              .map(Integer::valueOf)
              .collect(Collectors.toSet());
      assertThat(writer.isAlive()).isTrue();
    } finally {
      writer.destroyForcibly().waitFor();
    }

    check("kill", write, folder, steps, acknowledged);
  }

  @ParameterizedTest
  @EnumSource(names = {"UPSERT", "LOAD"})
  void aWriteOntoAFullDiskIsWholeOrAbsent(Interrupted write) throws Exception {
    String folder = newFolder();
    int steps = prepare(write, folder);
    Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();

    forEachStore(
        steps,
        number -> {
          AtomicInteger taken = new AtomicInteger();
          Steps filling =
              kind -> {
                if (taken.getAndIncrement() >= number && kind == Steps.Kind.ADDS) {
                  throw new IOException(FULL);
                }
              };
          try {
            write.write(filling.store(folder + "/" + number));
            acknowledged.add(number);
          } catch (IOException e) {
            assertThat(e).hasMessageContainingAll("the document table /t", FULL);
            assertThat(Interrupted.documentsIn(UNWATCHED.store(folder + "/" + number)))
                .isEqualTo(write.before);
          }
        });

    check("full disk", write, folder, steps, acknowledged);
  }

  @ParameterizedTest
  @EnumSource
  void aCommitThatIsTriedAgainAfterAnOutageCountsOnce(Outage.Kind kind) throws Exception {
    String folder = newFolder();
    Outage never = new Outage(kind, Integer.MAX_VALUE);
    commitTwice(never, folder + "/count");
    forEachStore(
        never.steps(), number -> commitTwice(new Outage(kind, number), folder + "/" + number));
  }

  /** Another write comes between the two tries, and a second commit would undo it. */
  private static void commitTwice(Outage outage, String uri) throws IOException {
    Documents other = Interrupted.create(UNWATCHED.store(uri), TableOptions.DEFAULT);
    other.upsert(Interrupted.UPSERT.before);
    Documents table = Interrupted.open(outage.store(uri));
    WriteId write = table.begin();
    List<StagedPart> parts = List.of(table.stage(write, List.of(doc("a", 2), doc("b", 2))));
    String place = "seed " + SEED + ", " + outage;

    Throwable failure = outage.during(() -> table.table().commit(write, parts, CommitMode.UPSERT));

    boolean committed = other.readAll().contains(doc("a", 2));
    if (failure instanceof CommitStateUnknownException) {
      assertThat(outage.lasts()).as(place).isTrue();
    } else {
      assertThat(committed).as(place + ": " + failure).isEqualTo(failure == null);
    }
    if (failure != null) {
      assertThat(failure).as(place).hasMessageContainingAll("the document table /t", Outage.REASON);
    }
    other.upsert(List.of(doc("b", 3)));
    table.table().commit(write, parts, CommitMode.UPSERT);
    assertThat(other.readAll())
        .as(place)
        .containsExactly(doc("a", 2), doc("b", committed ? 3 : 2), doc("c", 1));
    assertThat(other.table().version()).as(place).isEqualTo(3);
  }

  /** Counts the write's steps, and makes a store for each and for a write that is not cut short. */
  private int prepare(Interrupted write, String folder) throws Exception {
    AtomicInteger steps = new AtomicInteger();
    Steps counting = kind -> steps.incrementAndGet();
    write.prepare(UNWATCHED.store(folder + "/count"));
    write.write(counting.store(folder + "/count"));
    forEachStore(steps.get(), number -> write.prepare(UNWATCHED.store(folder + "/" + number)));
    return steps.get();
  }

  private void check(
      String fault, Interrupted write, String folder, int steps, Set<Integer> acknowledged)
      throws Exception {
    Set<Integer> whole = ConcurrentHashMap.newKeySet();
    forEachStore(
        steps,
        number -> {
          DocumentStore store = UNWATCHED.store(folder + "/" + number);
          List<Map<String, Object>> found = Interrupted.documentsIn(store);
          assertThat(found).as("seed %d, step %d", SEED, number).isIn(write.before, write.after);
          if (found.equals(write.after)) {
            whole.add(number);
          }

          found.add(doc("z", 0));
          Interrupted.open(store).upsert(List.of(doc("z", 0)));
          assertThat(Interrupted.documentsIn(store))
              .as("seed %d, the write after step %d", SEED, number)
              .isEqualTo(found);
        });
    assertThat(whole).containsAll(acknowledged).contains(steps).doesNotContain(0);
    System.out.printf(
        "%s, %s, %s: %d steps, %d absent%n",
        getClass().getSimpleName(), fault, write, steps, sample(steps).size() - whole.size());
  }

  private List<Integer> sample(int last) {
    return IntStream.rangeClosed(0, last)
        .filter(step -> step == 0 || step == last || Math.floorMod(step + SEED, stride()) == 0)
        .boxed()
        .toList();
  }

  /** Side by side, as most of the time is spent waiting. */
  private void forEachStore(int last, Work work) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(16);
    try {
      List<Callable<Integer>> tasks = new ArrayList<>();
      for (int number : sample(last)) {
        tasks.add(
            () -> {
              work.on(number);
              return number;
            });
      }
      for (Future<Integer> task : threads.invokeAll(tasks)) {
        task.get();
      }
    } finally {
      threads.shutdown();
    }
  }

  private interface Work {
    void on(int store) throws IOException;
  }
}
