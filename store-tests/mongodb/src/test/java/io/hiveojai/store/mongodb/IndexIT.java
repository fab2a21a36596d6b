package io.hiveojai.store.mongodb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.TableSummary;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.Condition;
import io.hiveojai.store.filter.FieldTest;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.bson.BsonDocument;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.ojai.Value.Type;
import org.ojai.store.Connection;
import org.ojai.store.DriverManager;
import org.ojai.store.QueryResult;

/** The indexes that hive-ojai makes on the server, beside those of other programs. */
class IndexIT extends OnCollection {
  private static final String ORDER =
      "{_id: 'k%d', n: %<d, price: %<d.5, ship: {zipCode: 'z%<d'}, total: {$numberDecimal:"
          + " '%<d.25'}, at: {$date: %<d}}";

  private static List<List<String>> paths(String... dotted) {
    return List.of(dotted).stream().map(path -> List.of(path.split("\\."))).toList();
  }

  @Test
  void anotherProgramsIndexIsUsedIfItCanBeAndNeverDropped() throws IOException {
    DocumentTable table = holding("{_id: 'a', a: 1, b: 1, c: 1, d: 1}").table();
    database.runCommand(
        BsonDocument.parse(
            "{createIndexes: 'orders', indexes: [{name: 'plain', key: {a: 1}},"
                + " {name: 'compound', key: {b: -1, x: 1}, unique: true},"
                + " {name: 'sparse', key: {c: 1}, sparse: true},"
                + " {name: 'hashed', key: {d: 'hashed'}},"
                + " {name: 'partial', key: {e: 1}, partialFilterExpression: {e: {$gt: 0}}},"
                + " {name: 'collated', key: {f: 1}, collation: {locale: 'sv'}}]}"));
    List<String> theirs = indexNames();
    assertThat(table.options().indexes()).isEqualTo(paths("a", "b"));

    table.setIndexes(paths("a", "b", "c", "d", "e", "f"));
    assertThat(indexNames())
        .filteredOn(name -> !theirs.contains(name))
        .containsExactly("hive_ojai.c", "hive_ojai.d", "hive_ojai.e", "hive_ojai.f");

    table.setIndexes(List.of());
    assertThat(indexNames()).isEqualTo(theirs);
  }

  @Test
  void anIndexTakesTheCollectionsCollation() throws IOException {
    database.runCommand(
        BsonDocument.parse("{create: 'orders', collation: {locale: 'en', strength: 1}}"));
    DocumentTable table = open("/orders").table();

    table.setIndexes(paths("name"));

    assertThat(table.options().indexes()).isEqualTo(paths("name"));
  }

  @Test
  void anIndexThatWouldServeNoQueryIsRefused() throws IOException {
    DocumentTable table = holding("{_id: 'a'}", "{_id: 'b', ship: {zipCode: 1}}").table();
    table.setIndexes(paths("kept"));
    database.runCommand(BsonDocument.parse("{create: 'view', viewOn: 'orders'}"));
    DocumentTable view = open("/view").table();
    TableOptions dotted = TableOptions.DEFAULT.withIndexes(List.of(List.of("unit.price")));

    assertThatThrownBy(() -> table.setIndexes(paths("ship.zipcode")))
        .hasMessageContainingAll("spell ship.zipcode as ship.zipCode", "'mapping.<name>'");
    assertThatThrownBy(() -> table.setIndexes(paths("a.0"))).hasMessageContaining("cannot index");
    assertThatThrownBy(() -> view.setIndexes(paths("a"))).hasMessageContaining("can only be read");
    assertThatThrownBy(() -> store.create(TablePath.parse("/b"), IdType.STRING, Map.of(), dotted))
        .hasMessageContaining("cannot index `unit.price`");
    assertThat(indexNames()).containsExactly("_id_", "hive_ojai.kept");
    assertThat(store.open(TablePath.parse("/b"))).isEmpty();
    assertThat(TableSummary.linesOf(view)).containsEntry("documents", "unknown");
  }

  /** A commit relies on this when it keeps no copies for an undo. */
  @Test
  void anIndexOnANestedPathTakesAnyDocument() throws IOException {
    holding("{_id: 'a'}").table().setIndexes(paths("p.q.r"));

    holding("{p: [{q: [{r: [1, [2]]}, 3]}, [{q: 1}], {'0': 1}]}", "{p: {'q.r': 1}}", "{p: 5}");

    assertThat(stored()).hasSize(4);
  }

  @Test
  void equalityAndInExamineOnlyWhatMayMatch() throws IOException {
    fill();
    Documents table =
        holding("{_id: 'text', n: '70', price: 0, ship: {zipCode: 70}, total: 0, at: {$date: 0}}");
    table.table().setIndexes(paths("n", "price", "ship.zipCode", "total", "at"));
    database.runCommand(new Document("profile", 2));

    for (FieldTest test :
        List.of(
            in("n", Shape.of(Type.INT), 70L, 900L),
            in("price", Shape.of(Type.DOUBLE), 70.5),
            in("total", Shape.decimal(9, 2), 7025L, 90025L),
            in("at", Shape.of(Type.TIMESTAMP), 70_000_000L),
            in("ship.zipCode", Shape.of(Type.STRING), "z70".getBytes(UTF_8)))) {
      assertThat(table.read(0, Filter.of(Condition.of(test)), Projection.ALL))
          .extracting(document -> document.get("_id"))
          .contains("k70");
    }

    assertEachQueryUsedAnIndex(5);
  }

  @Test
  void theDriverDoesNotExamineDocumentsThatLackTheFieldOrHaveAnotherType() throws IOException {
    fill();
    Documents table =
        holding(
            "{_id: 'a', rare: {v: 'x'}}",
            "{_id: 'b', rare: {v: 7.0}}",
            "{_id: 'c', rare: {V: 'x'}}",
            "{_id: 'd', rare: {v: {$oid: '" + HEX + "'}}}",
            "{_id: 'e', rare: {v: NaN}}",
            "{_id: 'f', rare: {v: true}}");
    table.table().setIndexes(paths("rare.v", "n", "at"));
    database.runCommand(new Document("profile", 2));

    assertThat(found("{'$eq': {'rare.v': 'x'}}")).containsExactly("a");
    assertThat(found("{'$in': {'rare.v': [7, true, '" + HEX + "']}}"))
        .containsExactly("b", "d", "f");
    assertThat(found("{'$gt': {'rare.v': 6}}")).containsExactly("b", "e");
    assertThat(found("{'$in': {'n': ['70', 71.0, 72]}}")).containsExactly("k71", "k72");
    assertThat(found("{'$eq': {'at': {'$date': '1970-01-01T00:00:00.070Z'}}}"))
        .containsExactly("k70");

    assertEachQueryUsedAnIndex(5);
  }

  private void fill() {
    orders.insertMany(
        IntStream.range(0, 5000).mapToObj(i -> BsonDocument.parse(ORDER.formatted(i))).toList());
  }

  private static FieldTest in(String path, Shape shape, Object... values) {
    return new FieldTest(paths(path).get(0), shape, Comparison.IN, List.of(values));
  }

  private List<String> found(String condition) {
    try (Connection connection =
            DriverManager.getConnection("ojai:hive-ojai:" + server().uriOf(database));
        org.ojai.store.DocumentStore ojai = connection.getStore("/orders");
        QueryResult result =
            ojai.find(connection.newQuery().where(condition.replace('\'', '"')).build())) {
      return StreamSupport.stream(result.spliterator(), false)
          .map(org.ojai.Document::getIdString)
          .toList();
    }
  }

  /** The server's profiler has the plan that it ran. Only the reads of splits are sorted. */
  private void assertEachQueryUsedAnIndex(int queries) {
    assertThat(
            database
                .getCollection("system.profile")
                .find(BsonDocument.parse("{'command.find': 'orders', 'command.sort': {_id: 1}}")))
        .hasSize(queries)
        .allSatisfy(
            query -> {
              assertThat(query.getString("planSummary")).startsWith("IXSCAN").doesNotContain("_id");
              assertThat(query.getInteger("keysExamined") + query.getInteger("docsExamined"))
                  .isLessThan(50);
            });
  }

  private List<String> indexNames() {
    return orders.listIndexes().map(index -> index.getString("name")).into(new ArrayList<>());
  }
}
