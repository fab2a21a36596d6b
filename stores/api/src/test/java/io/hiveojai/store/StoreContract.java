package io.hiveojai.store;

import static io.hiveojai.document.Trees.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.document.Limits;
import io.hiveojai.document.RandomDocuments;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.Condition;
import io.hiveojai.store.filter.FieldTest;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.read.DocumentReader;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ojai.Value.Type;

/** What every store must do. A store's tests extend this. */
public abstract class StoreContract extends CommitContract {
  /** The document in the types that the store has. */
  protected Map<String, Object> storable(Map<String, Object> document) {
    return document;
  }

  @Test
  void aPathHasAtMostOneTable() throws IOException {
    assertThat(store.open(PATH)).isEmpty();
    DocumentTable table = create(PATH).table();

    assertThat(store.create(PATH, IdType.BINARY, Map.of(), TableOptions.DEFAULT)).isEmpty();
    assertThat(store.open(PATH).orElseThrow().uuid()).isEqualTo(table.uuid());
    assertThat(table.idType()).isEqualTo(IdType.STRING);
    assertThat(new Documents(table, FIELDS).readAll()).isEmpty();
  }

  @Test
  void ofRacingCreatesOneWins() throws Exception {
    List<Boolean> created =
        inParallel(
            6, i -> store.create(PATH, IdType.STRING, FIELDS, TableOptions.DEFAULT).isPresent());

    assertThat(created).containsOnlyOnce(true);
  }

  @Test
  void tablesAreIndependentWhateverTheirPaths() throws IOException {
    List<String> paths =
        List.of("/a", "/a/b", "/a/schema", "/a/@current", "/a/~40current", "/a b:%20é*", "/A");
    for (String path : paths) {
      create(TablePath.parse(path)).upsert(List.of(doc(path, 1)));
    }
    TablePath first = TablePath.parse("/a");

    store.drop(first, store.open(first).orElseThrow().uuid());

    assertThat(store.open(first)).isEmpty();
    for (String path : paths.subList(1, paths.size())) {
      DocumentTable table = store.open(TablePath.parse(path)).orElseThrow();
      assertThat(new Documents(table, FIELDS).readAll()).containsExactly(doc(path, 1));
    }
  }

  @Test
  void aDroppedTableCannotTouchItsSuccessor() throws IOException {
    Documents old = create(PATH);
    WriteId write = old.begin();
    StagedPart part = old.stage(write, List.of(doc("old", 1)));
    store.drop(PATH, old.table().uuid());
    Documents successor = create(PATH);
    successor.upsert(List.of(doc("new", 2)));

    assertThatThrownBy(() -> old.table().commit(write, List.of(part), CommitMode.OVERWRITE))
        .hasMessageContainingAll("/apps/users", "dropped");
    assertThatThrownBy(() -> old.upsert(List.of(doc("late", 3)))).hasMessageContaining("dropped");
    assertThatThrownBy(old::readAll).hasMessageContaining("dropped");
    store.drop(PATH, old.table().uuid());

    assertThat(successor.readAll()).containsExactly(doc("new", 2));
  }

  @Test
  void anyDocumentComesBackUnchanged() throws IOException {
    for (int seed = 0; seed < seeds(); seed++) {
      RandomDocuments random = new RandomDocuments(seed);
      DocumentTable table =
          store
              .create(
                  TablePath.parse("/t" + seed),
                  IdType.STRING,
                  random.fields(),
                  TableOptions.DEFAULT)
              .orElseThrow();
      Map<String, Map<String, Object>> expected = new TreeMap<>();
      // Each writer expects other shapes, and the second one's files overlap the first one's.
      for (int step = 3; step > 1; step--) {
        Documents writer = new Documents(table, random.fields());
        List<Map<String, Object>> documents = new ArrayList<>();
        for (int i = 0; i < 1200; i += step) {
          documents.add(storable(random.document(writer.fields())));
          documents.get(documents.size() - 1).put("_id", "k" + i);
          expected.put("k" + i, documents.get(documents.size() - 1));
        }
        writer.upsert(documents);

        assertThat(writer.readAll()).as("seed " + seed).isEqualTo(List.copyOf(expected.values()));
      }
      Documents all = new Documents(table, Map.of());
      WriteId compaction = all.begin();
      table.commit(compaction, compact(all, compaction, Long.MAX_VALUE), CommitMode.UPSERT);
      assertThat(all.readAll()).as("seed " + seed).isEqualTo(List.copyOf(expected.values()));
    }
  }

  @Test
  void racingWritersLoseNothing() throws Exception {
    create(PATH);

    inParallel(
        4,
        writer -> {
          Documents table =
              new Documents(
                  store.open(PATH).orElseThrow(), Map.of("w" + writer % 2, Shape.of(Type.INT)));
          for (int i = 0; i < 10; i++) {
            table.upsert(List.of(map("_id", writer + "-" + i, "w" + writer % 2, i)));
          }
          return true;
        });

    assertThat(new Documents(store.open(PATH).orElseThrow(), FIELDS).readAll()).hasSize(40);
  }

  @Test
  void idsAreOrderedAsUnsignedBytes() throws IOException {
    String longest = "z".repeat(Limits.ID_BYTES);
    List<Map<String, Object>> texts =
        List.of(doc("\u0000", 0), doc(longest, 1), doc("é", 2), doc("\uFFFF", 3), doc("😀", 4));
    List<Map<String, Object>> binaries =
        List.of(new byte[] {0}, new byte[] {0, 0}, new byte[] {127}, new byte[] {-1}).stream()
            .map(id -> map("_id", ByteBuffer.wrap(id)))
            .toList();
    Documents text = create(PATH);
    Documents binary =
        new Documents(
            store
                .create(TablePath.parse("/b"), IdType.BINARY, Map.of(), TableOptions.DEFAULT)
                .orElseThrow(),
            Map.of());

    text.upsert(List.of(texts.get(4), texts.get(1), texts.get(2)));
    text.upsert(List.of(texts.get(3), texts.get(0), texts.get(1)));
    binary.upsert(List.of(binaries.get(3), binaries.get(1)));
    binary.upsert(List.of(binaries.get(2), binaries.get(0), binaries.get(1)));

    assertThat(text.readAll()).isEqualTo(texts);
    assertThat(binary.readAll()).isEqualTo(binaries);
  }

  @Test
  void aFilterGivesExactlyItsIds() throws IOException {
    Documents table = create(PATH);
    table.upsert(List.of(doc("a", 1), doc("b", 1), doc("bb", 1), doc("c", 1), doc("x", 1)));
    table.upsert(List.of(doc("b", 2), doc("d", 2)));
    Filter filter =
        Filter.of(
            IdSet.of(
                List.of(
                    new IdRange(bytes("d"), null),
                    IdRange.only(bytes("b")),
                    new IdRange(bytes("c"), bytes("c")),
                    new IdRange(bytes("e"), bytes("f")))));

    assertThat(table.read(table.table().version(), filter, Projection.ALL))
        .containsExactly(doc("b", 2), doc("d", 2), doc("x", 1));
  }

  @Test
  void aProjectionGivesItsFieldsInAnyCaseAndOfAnyType() throws IOException {
    Documents table = create(PATH);
    table.upsert(List.of(doc("a", 1), doc("b", "text"), map("_id", "c", "N", 3L)));

    assertThat(
            table.read(
                table.table().version(),
                Filter.ALL,
                Projection.of(List.of(List.of("_id"), List.of("N")))))
        .containsExactly(doc("a", 1), doc("b", "text"), map("_id", "c", "N", 3L));
  }

  @Test
  void aConditionKeepsEveryDocumentThatMayPassAndRevivesNone() throws IOException {
    Documents table = create(PATH);
    table.upsert(
        List.of(doc("a", 7), doc("b", 7), doc("c", "7"), doc("d", 7L), map("_id", "e", "N", 7)));
    table.upsert(List.of(doc("a", 1)));
    Filter seven =
        Filter.of(
            Condition.of(
                new FieldTest(List.of("n"), Shape.of(Type.INT), Comparison.IN, List.of(7L))));

    assertThat(table.read(table.table().version(), seven, Projection.ALL))
        .contains(doc("b", 7), doc("c", "7"), doc("d", 7L), map("_id", "e", "N", 7))
        .doesNotContain(doc("a", 7));
  }

  @Test
  void aReaderKnowsAnIdThatWasNotProjected() throws IOException {
    Documents table = create(PATH);
    table.upsert(IntStream.range(1000, 4000).mapToObj(i -> doc("k" + i, i)).toList());
    Split split =
        table.table().planSplits(table.table().version(), Filter.ALL, Long.MAX_VALUE).get(0);

    try (DocumentReader reader = table.table().read(split, Projection.of(List.of()))) {
      for (int i = 1000; i < 4000; i++) {
        assertThat(reader.next()).isTrue();
        if (i % 1300 == 0) {
          assertThat(reader.id()).isEqualTo(bytes("k" + i));
        }
      }
      assertThat(reader.next()).isFalse();
    }
  }

  private static byte[] bytes(String id) {
    return id.getBytes(UTF_8);
  }

  private static List<Boolean> inParallel(int threads, Job job) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<Boolean> results = new ArrayList<>();
      for (Future<Boolean> result :
          pool.invokeAll(
              IntStream.range(0, threads)
                  .<Callable<Boolean>>mapToObj(i -> () -> job.run(i))
                  .toList())) {
        results.add(result.get());
      }
      return results;
    } finally {
      pool.shutdown();
    }
  }

  private interface Job {
    boolean run(int thread) throws IOException;
  }

  @Test
  void tablesAreListedByTheirPaths() throws IOException {
    List<TablePath> paths = Stream.of("/a", "/a/b c+~é", "/z").map(TablePath::parse).toList();
    for (TablePath path : paths) {
      create(path);
    }
    store.drop(PATH, create(PATH).table().uuid());

    assertThat(store.list()).isEqualTo(paths);
  }
}
