package io.hiveojai.store.files.objects;

import static io.hiveojai.store.files.Interrupted.doc;
import static io.hiveojai.store.files.objects.Minio.OTHER;
import static io.hiveojai.store.files.objects.Minio.PROXY;
import static io.hiveojai.store.files.objects.Minio.WATCHED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.hiveojai.cloud.Fate;
import io.hiveojai.cloud.S3Proxy;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.commit.CommitStateUnknownException;
import io.hiveojai.store.files.Interrupted;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Breaks each request of a write to S3, before and after it takes effect. */
@Tag("slow")
class S3FaultTest {
  private static final long SEED = Long.getLong("test.seed", 1);

  /** A fault that lasts also stands for a process that is killed. */
  enum Fault {
    ONE_IS_LOST(Fate.LOST, Fate.PASSED),
    ONE_REPLY_IS_LOST(Fate.REPLY_LOST, Fate.PASSED),
    ONE_REPLY_IS_CUT(Fate.REPLY_CUT, Fate.PASSED),
    ONE_IS_THROTTLED(Fate.THROTTLED, Fate.PASSED),
    ALL_FAIL_FROM_A_REQUEST_ON(Fate.LOST, Fate.LOST),
    ALL_FAIL_FROM_A_REPLY_ON(Fate.REPLY_LOST, Fate.LOST);

    final Fate first;
    final Fate later;

    Fault(Fate first, Fate later) {
      this.first = first;
      this.later = later;
    }
  }

  @Nested
  class SomeRequests extends Cases {
    SomeRequests() {
      super(17, Fault.ONE_REPLY_IS_LOST, Fault.ALL_FAIL_FROM_A_REPLY_ON);
    }
  }

  @Nested
  @Tag("full")
  class EveryRequest extends Cases {
    EveryRequest() {
      super(1, Fault.values());
    }
  }

  @Test
  void aSnapshotThatArrivesAfterItsCommitGaveUpStillHasItsFiles() throws Exception {
    String folder = Minio.newFolder();
    Documents table = Interrupted.create(WATCHED.store(folder), TableOptions.DEFAULT);
    WriteId write = table.begin();
    List<StagedPart> parts = List.of(table.stage(write, List.of(doc("a", 1))));

    PROXY.during(
        request -> request.isConditional() && request.concerns(folder) ? Fate.LATE : Fate.PASSED,
        () ->
            assertThatThrownBy(() -> table.table().commit(write, parts, CommitMode.UPSERT))
                .isInstanceOf(CommitStateUnknownException.class));
    table.table().discard(write);
    PROXY.deliverLate();

    assertThat(Interrupted.documentsIn(OTHER.store(folder))).containsExactly(doc("a", 1));
  }

  @Test
  void anEntryThatArrivesAfterItsCreateHasLostLeavesTheWinnerAlone() throws Exception {
    String folder = Minio.newFolder();
    AtomicInteger entries = new AtomicInteger();

    PROXY.during(
        request -> {
          if (!request.isConditional()
              || !request.concerns("current/")
              || entries.getAndIncrement() > 0) {
            return Fate.PASSED;
          }
          assertThatCode(
                  () ->
                      Interrupted.create(OTHER.store(folder), TableOptions.DEFAULT)
                          .upsert(List.of(doc("winner", 1))))
              .doesNotThrowAnyException();
          return Fate.LATE;
        },
        () ->
            assertThat(
                    WATCHED
                        .store(folder)
                        .create(Interrupted.PATH, IdType.STRING, Map.of(), TableOptions.DEFAULT))
                .isEmpty());
    PROXY.deliverLate();

    DocumentStore store = OTHER.store(folder);
    assertThat(Interrupted.documentsIn(store)).containsExactly(doc("winner", 1));
    store.drop(Interrupted.PATH, store.open(Interrupted.PATH).orElseThrow().uuid());
    assertThat(store.open(Interrupted.PATH)).isEmpty();
  }

  @Test
  void aConditionalPutThatOverlapsAnotherIsSentAgain() throws Exception {
    String folder = Minio.newFolder();
    Documents table = Interrupted.create(WATCHED.store(folder), TableOptions.DEFAULT);
    AtomicInteger puts = new AtomicInteger();

    PROXY.during(
        request ->
            request.isConditional() && puts.getAndIncrement() < 2 ? Fate.CONFLICTING : Fate.PASSED,
        () -> table.upsert(List.of(doc("a", 1))));

    assertThat(puts).hasValue(3);
    assertThat(Interrupted.documentsIn(OTHER.store(folder))).containsExactly(doc("a", 1));
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  abstract static class Cases {
    private final int stride;
    private final List<Fault> faults;

    /** 1 breaks every request; n breaks every nth, from a start that the seed picks. */
    Cases(int stride, Fault... faults) {
      this.stride = stride;
      this.faults = List.of(faults);
    }

    List<Fault> faults() {
      return faults;
    }

    /** The write also changes the schema, and sets off a compaction and an expiry. */
    @ParameterizedTest
    @MethodSource("faults")
    void aWriteIsWholeOrAbsent(Fault fault) throws Exception {
      Interrupted write = Interrupted.UPSERT;
      atEachRequest(
          fault,
          outage -> {
            write.prepare(outage.other);
            Throwable failure = outage.during(() -> write.write(outage.watched));

            List<Map<String, Object>> found = Interrupted.documentsIn(outage.other);
            assertThat(found).isIn(write.after, failure == null ? write.after : write.before);
            found.add(doc("z", 0));
            Interrupted.open(outage.other).upsert(List.of(doc("z", 0)));
            assertThat(Interrupted.documentsIn(outage.watched)).isEqualTo(found);
          });
    }

    /** Another write comes between the two tries, and a second commit would undo it. */
    @ParameterizedTest
    @MethodSource("faults")
    void aCommitReportsItsOutcomeAndCountsOnce(Fault fault) throws Exception {
      atEachRequest(
          fault,
          outage -> {
            Documents other = Interrupted.create(outage.other, TableOptions.DEFAULT);
            Documents table = Interrupted.open(outage.watched);
            WriteId write = table.begin();
            List<StagedPart> parts = List.of(table.stage(write, List.of(doc("a", 2), doc("b", 2))));

            Throwable failure =
                outage.during(() -> table.table().commit(write, parts, CommitMode.UPSERT));

            boolean committed = !other.readAll().isEmpty();
            if (!(failure instanceof CommitStateUnknownException)) {
              assertThat(committed).as("%s", failure).isEqualTo(failure == null);
            }
            other.upsert(List.of(doc("b", 3)));
            table.table().commit(write, parts, CommitMode.UPSERT);
            assertThat(other.readAll()).containsExactly(doc("a", 2), doc("b", committed ? 3 : 2));
          });
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aDropAndACreateLeaveOneTableOrNone(Fault fault) throws Exception {
      atEachRequest(
          fault,
          outage -> {
            Documents old = Interrupted.create(outage.other, TableOptions.DEFAULT);
            old.upsert(List.of(doc("a", 1)));
            UUID uuid = old.table().uuid();

            outage.during(
                () -> {
                  outage.watched.drop(Interrupted.PATH, uuid);
                  Interrupted.create(outage.watched, TableOptions.DEFAULT);
                });

            outage.other.create(Interrupted.PATH, IdType.STRING, Map.of(), TableOptions.DEFAULT);
            Documents table = Interrupted.open(outage.other);
            table.upsert(List.of(doc("b", 1)));
            assertThat(table.readAll()).hasSize(table.table().uuid().equals(uuid) ? 2 : 1);
          });
    }

    /** Ends with the first run that has too few requests to meet the fault. */
    private void atEachRequest(Fault fault, Case test) throws Exception {
      int runs = 0;
      // A lost reply puts the same code to a harder test than these two faults do.
      boolean mild = fault.first == Fate.THROTTLED || fault.first == Fate.REPLY_CUT;
      int step = mild ? Math.max(stride, 5) : stride;
      for (int number = Math.floorMod(SEED + fault.ordinal(), step); ; number += step) {
        Outage outage = new Outage(fault, number);
        try {
          test.run(outage);
        } catch (AssertionError | IOException e) {
          throw new AssertionError("seed " + SEED + ", request " + number + ": " + outage.hit, e);
        }
        if (outage.requests.get() <= number) {
          System.out.printf("S3FaultTest, %s: %d runs%n", fault, runs);
          return;
        }
        runs++;
      }
    }
  }

  private interface Case {
    void run(Outage outage) throws Exception;
  }

  /** A new store, as one process sees it that meets the fault, and another that does not. */
  private static final class Outage {
    final String folder = Minio.newFolder();
    final DocumentStore watched = WATCHED.store(folder);
    final DocumentStore other = OTHER.store(folder);
    final AtomicInteger requests = new AtomicInteger();
    volatile String hit = "none";
    private final Fault fault;
    private final int number;

    Outage(Fault fault, int number) throws IOException {
      this.fault = fault;
      this.number = number;
    }

    /** Returns what the work threw, or null. It must get over a single fault. */
    Throwable during(S3Proxy.Work work) {
      Throwable failure =
          catchThrowable(
              () ->
                  PROXY.during(
                      request -> {
                        int own = request.concerns(folder) ? requests.getAndIncrement() : -1;
                        hit = own == number ? request.toString() : hit;
                        return own < number
                            ? Fate.PASSED
                            : own == number ? fault.first : fault.later;
                      },
                      work));
      if (failure != null && (fault.later == Fate.PASSED || !(failure instanceof IOException))) {
        throw new AssertionError(failure);
      }
      return failure;
    }
  }
}
