package io.hiveojai.store.mongodb;

import static io.hiveojai.document.Trees.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.Documents;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.Condition;
import io.hiveojai.store.filter.FieldTest;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.read.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.bson.BsonDocument;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.ojai.Value.Type;

/** Which documents and fields a pushed-down filter leaves on the server, and which it must not. */
class QueryIT extends OnCollection {
  private static Condition test(String field, Type type, Comparison comparison, Object value) {
    return test(
        field,
        Shape.of(type),
        comparison,
        value instanceof String text ? text.getBytes(UTF_8) : value);
  }

  private static Condition test(String field, Shape shape, Comparison comparison, Object value) {
    return Condition.of(
        new FieldTest(List.of(field.split("/")), shape, comparison, List.of(value)));
  }

  private static List<Object> passing(Documents table, Condition condition) throws IOException {
    return table.read(0, Filter.of(condition), Projection.ALL).stream()
        .map(document -> document.get("_id"))
        .toList();
  }

  @Test
  void aDocumentIsLeftOutOnlyIfNoConversionOrSpellingCouldMakeItPass() throws IOException {
    Documents table =
        holding(
            "{_id: 'a', v: 7}",
            "{_id: 'b', v: 8}",
            "{_id: 'c', v: '7'}",
            "{_id: 'd', V: 7}",
            "{_id: 'e', V: 8}",
            "{_id: 'f', v: [1]}",
            "{_id: 'g', v: {$numberDecimal: '7.004'}}",
            "{_id: 'h', v: {$oid: '" + HEX + "'}}",
            "{_id: 'i', v: NaN}",
            "{_id: 'j', v: 7, V: 8}");

    assertThat(passing(table, test("v", Type.INT, Comparison.IN, 7L)))
        .containsExactly("a", "c", "d", "h", "j");
    assertThat(passing(table, test("v", Shape.decimal(5, 2), Comparison.IN, 700L)))
        .contains("a", "g")
        .doesNotContain("b");
    assertThat(passing(table, test("v", Type.DOUBLE, Comparison.AT_LEAST, 7.5)))
        .contains("b", "e", "i")
        .doesNotContain("a", "d");
    assertThat(passing(table, test("v", Type.STRING, Comparison.IN, "[1]")))
        .contains("f")
        .doesNotContain("c", "h");
    assertThat(passing(table, test("v", Type.STRING, Comparison.GREATER, "A")))
        .contains("f", "h")
        .doesNotContain("c");
    assertThat(passing(table, test("v", Type.STRING, Comparison.IN, HEX)))
        .contains("h")
        .doesNotContain("c");
    assertThat(
            passing(
                table,
                Condition.allOf(
                    List.of(
                        test("v", Type.STRING, Comparison.IN, HEX),
                        test("v", Type.STRING, Comparison.AT_LEAST, "6")))))
        .contains("h");
    assertThat(table.read(0, Filter.ALL, Projection.of(List.of(List.of("v")))))
        .contains(map("_id", "d", "V", 7));
  }

  @Test
  void keysThatAQueryWouldMisreadAreLeftToTheCaller() throws IOException {
    Documents table = holding("{_id: 'a', 'p.q': 1, p: {q: 2}, '$k': 1}", "{_id: 'b', p: {Q: 1}}");

    assertThat(passing(table, test("p.q", Type.INT, Comparison.IN, 1L))).contains("a");
    assertThat(passing(table, test("$k", Type.INT, Comparison.IN, 1L))).contains("a");
    assertThat(passing(table, test("p/q", Type.INT, Comparison.IN, 1L))).containsExactly("b");
    assertThat(table.read(0, Filter.ALL, Projection.of(List.of(List.of("p")))).get(0))
        .containsEntry("p", map("q", 2));
  }

  @Test
  void aCollationChangesNoRange() throws IOException {
    database.runCommand(
        BsonDocument.parse("{create: 'orders', collation: {locale: 'en', strength: 1}}"));
    Documents table = holding("{_id: 'a', v: 'a'}", "{_id: 'Z', v: 'Z'}");

    assertThat(passing(table, test("v", Type.STRING, Comparison.LESS, "a"))).contains("Z");
    assertThat(passing(table, test("_id", Type.STRING, Comparison.LESS, "a"))).containsExactly("Z");
  }

  @Test
  void anIndexServesAndTheServerSendsOnlyTheWantedFields() throws IOException {
    orders.insertMany(
        IntStream.range(0, 20_000)
            .mapToObj(i -> BsonDocument.parse("{n: %d, name: 'x%1$d', rest: 1}".formatted(i)))
            .toList());
    orders.createIndex(BsonDocument.parse("{n: 1}"));
    orders.createIndex(BsonDocument.parse("{name: 1}"));
    Documents table = open("/orders");
    database.runCommand(new Document("profile", 2));

    for (Condition condition :
        List.of(
            test("name", Type.STRING, Comparison.IN, "x2500"),
            Condition.startingWith(List.of("name"), "x2500".getBytes(UTF_8)),
            Condition.allOf(
                List.of(
                    test("n", Type.INT, Comparison.AT_LEAST, 2500L),
                    test("n", Type.INT, Comparison.AT_MOST, 2500L))))) {
      List<Split> splits = table.table().planSplits(0, Filter.of(condition), 10_000);
      assertThat(splits).hasSize(1);
      assertThat(table.read(splits, Projection.of(List.of(List.of("n")))))
          .first(InstanceOfAssertFactories.MAP)
          .containsOnlyKeys("_id", "n");
    }

    assertThat(
            database
                .getCollection("system.profile")
                .find(BsonDocument.parse("{'command.find': 'orders'}")))
        .isNotEmpty()
        .allSatisfy(
            query ->
                assertThat(query.getInteger("keysExamined") + query.getInteger("docsExamined"))
                    .isLessThan(50));
  }

  @Test
  void idsOfMixedTypesAreSplitEvenlyAndFoundByRange() throws IOException {
    List<String> forms = List.of("%d", "'k%d'", "{$oid: '%024x'}", "{k: %d}");
    orders.insertMany(
        IntStream.range(0, 8000)
            .mapToObj(i -> BsonDocument.parse("{_id: " + forms.get(i % 4).formatted(i) + "}"))
            .toList());
    Documents table = holding("{_id: NaN}", "{_id: null}", "{_id: {$minKey: 1}}");

    List<Object> ids = new ArrayList<>();
    for (Split split : table.table().planSplits(0, Filter.ALL, 20_000)) {
      List<Map<String, Object>> documents = table.read(List.of(split), Projection.ALL);
      assertThat(documents).hasSizeLessThan(1600);
      documents.forEach(document -> ids.add(document.get("_id")));
    }

    assertThat(new HashSet<>(ids)).hasSameSizeAs(ids).hasSize(8003);
    Filter range =
        Filter.of(IdSet.between("0000000000000000000001".getBytes(UTF_8), "12".getBytes(UTF_8)));
    assertThat(table.read(0, range, Projection.ALL))
        .extracting(document -> document.get("_id"))
        .isEqualTo(
            ids.stream()
                .map(Object::toString)
                .filter(id -> id.compareTo("0000000000000000000001") >= 0 && id.compareTo("12") < 0)
                .sorted()
                .toList());
  }
}
