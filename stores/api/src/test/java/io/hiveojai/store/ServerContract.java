package io.hiveojai.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.commit.CommitStateUnknownException;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.provider.Stores;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a store on a database server must do besides. */
public abstract class ServerContract extends StoreContract {
  protected final Configuration conf = new Configuration();

  /** Makes the server fail the nth call that changes it, and every later one. */
  protected abstract void failFrom(int call) throws IOException;

  protected abstract void heal() throws IOException;

  /** How many files or collections hold staged documents. */
  protected abstract long staged() throws IOException;

  /** A URI of this store's kind for a server at the port. */
  protected abstract String uriAt(int port);

  protected static List<Map<String, Object>> docs(int from, int until, Object n) {
    return IntStream.range(from, until).mapToObj(i -> doc("k%06d".formatted(i), n)).toList();
  }

  /**
   * Under a long lease no sign of life counts as a step; under a short one the next user is quick.
   */
  protected Throwable failAt(int step, ThrowingCallable commit) throws IOException {
    conf.set("ojai.commit.lease", "1h");
    failFrom(step);
    Throwable failure = catchThrowable(commit);
    heal();
    conf.set("ojai.commit.lease", "100ms");
    return failure;
  }

  @ParameterizedTest
  @EnumSource(CommitMode.class)
  void aCommitThatIsCutShortAtAnyStepIsWholeOrAbsent(CommitMode mode) throws IOException {
    Documents table = create(PATH);
    Set<String> outcomes = new HashSet<>();
    for (int step = 1; !outcomes.contains("acknowledged"); step++) {
      List<Map<String, Object>> before = docs(0, 4, -step);
      table.write(CommitMode.OVERWRITE, before);
      WriteId write = table.begin().havingRead();
      List<StagedPart> parts =
          List.of(
              table.delete(write, docs(1, 2, 0)),
              table.stage(write, docs(2, 3, step)),
              table.stage(write, docs(4, 6, step)));
      List<Map<String, Object>> whole =
          new ArrayList<>(List.of(before.get(0), docs(2, 3, step).get(0), before.get(3)));
      whole.removeIf(document -> mode == CommitMode.OVERWRITE && before.contains(document));
      whole.addAll(docs(4, 6, step));

      Throwable failure = failAt(step, () -> table.table().commit(write, parts, mode));

      List<Map<String, Object>> found = table.readAll();
      boolean promised = failure == null || failure.getMessage().contains("is committed");
      assertThat(found).as("step " + step).isIn(promised ? List.of(whole) : List.of(whole, before));
      if (!(promised || failure instanceof CommitStateUnknownException)) {
        assertThat(found).as("step " + step).isEqualTo(before);
      }
      outcomes.add(failure == null ? "acknowledged" : found.equals(whole) ? "finished" : "absent");
      table.table().discard(write);
    }

    assertThat(outcomes).containsExactlyInAnyOrder("absent", "finished", "acknowledged");
    assertThat(staged()).isZero();
  }

  @Test
  void aCommitThatCanNeverBeFinishedCanBeGivenUp() throws IOException {
    Documents table = create(PATH);
    Throwable failure = null;
    for (int step = 1; failure == null || !failure.getMessage().contains("is committed"); step++) {
      assertThat(table.readAll()).isEmpty();
      WriteId write = table.begin();
      List<StagedPart> parts = List.of(table.stage(write, docs(0, 2, 1)));
      failure = failAt(step, () -> table.table().commit(write, parts, CommitMode.UPSERT));
    }

    conf.set(
        "ojai.abandon.commit",
        failure.getMessage().replaceFirst("(?s).*SET ojai.abandon.commit=(\\S+).*", "$1"));
    table.upsert(docs(2, 3, 1));

    assertThat(table.readAll()).isEqualTo(docs(2, 3, 1));
  }

  @Test
  void aLargeWriteAndALargeDeletionLeaveNothingStaged() throws IOException {
    Documents table = create(PATH);
    String text = "x".repeat(300);
    List<Map<String, Object>> twice = new ArrayList<>(docs(0, 40_000, "old"));
    twice.addAll(docs(0, 40_000, text));
    table.upsert(twice);
    WriteId write = table.begin();
    table
        .table()
        .commit(write, List.of(table.delete(write, docs(10, 39_990, 0))), CommitMode.UPSERT);

    assertThat(table.readAll())
        .isEqualTo(
            Stream.concat(docs(0, 10, text).stream(), docs(39_990, 40_000, text).stream())
                .toList());
    assertThat(staged()).isZero();
  }

  @Test
  void splitsAreOfLikeSizeAndCoverEachDocumentOnce() throws IOException {
    Documents table = create(PATH);
    table.upsert(docs(0, 6000, "x".repeat(12_000)));

    List<Split> splits = table.table().planSplits(table.table().version(), Filter.ALL, 16 << 20);

    List<Object> ids = new ArrayList<>();
    for (Split split : splits) {
      List<Map<String, Object>> share =
          table.read(List.of(split), Projection.of(List.of(List.of("_id"))));
      assertThat(share).hasSizeLessThan(3500);
      share.forEach(document -> ids.add(document.get("_id")));
    }
    assertThat(splits).hasSizeBetween(3, 9);
    assertThat(new HashSet<>(ids)).hasSameSizeAs(ids).hasSize(6000);
  }

  @Test
  void aSummaryIsMarkedAsAnEstimate() throws IOException {
    Documents table = create(PATH);
    table.upsert(docs(0, 30, 1));

    Map<String, String> lines = TableSummary.linesOf(table.table());

    assertThat(lines.get("documents")).startsWith("about 30");
    assertThat(lines.get("bytes")).matches("about [1-9].*");
    assertThat(lines).containsEntry("indexes", "none");
  }

  @Test
  void whatNeedsHistoryOrFilesIsRefused() throws IOException {
    DocumentTable table = create(PATH).table();

    assertThatThrownBy(() -> AsOf.parse("0").versionIn(table, ZoneOffset.UTC))
        .hasMessageContainingAll("/apps/users", "keeps no history");
    assertThatThrownBy(() -> table.restore(0)).hasMessageContaining("keeps no history");
    assertThatThrownBy(() -> table.planCompaction(1)).hasMessageContaining("sees to that itself");
    assertThatThrownBy(
            () ->
                store.create(
                    TablePath.parse("/b"),
                    IdType.STRING,
                    FIELDS,
                    new TableOptions(2, Duration.ofDays(7))))
        .hasMessageContaining("no buckets");
  }

  @Test
  void aDocumentPastTheStoresLimitIsRefusedBeforeTheCommit() throws IOException {
    Documents table = create(PATH);
    table.upsert(List.of(doc("fits", "x".repeat(9_900_000))));

    assertThatThrownBy(() -> table.upsert(List.of(doc("a", 1), doc("huge", "x".repeat(17 << 20)))))
        .hasMessageContainingAll("document \"huge\"", "limit");
    assertThat(table.readAll()).extracting(document -> document.get("_id")).containsExactly("fits");
  }

  @Test
  void aServerThatIsNotThereIsReported() throws IOException {
    int port;
    try (ServerSocket closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = closed.getLocalPort();
    }

    assertThatThrownBy(() -> Stores.open(uriAt(port), conf).open(PATH))
        .hasMessageContainingAll("127.0.0.1:" + port, "cannot be reached", "refused");
  }
}
