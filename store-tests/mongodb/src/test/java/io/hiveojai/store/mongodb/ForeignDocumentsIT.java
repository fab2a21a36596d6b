package io.hiveojai.store.mongodb;

import static io.hiveojai.document.Trees.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.model.IndexOptions;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.Documents;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bson.BsonDocument;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Collections that other programs write too. */
class ForeignDocumentsIT extends OnCollection {
  private static final String RARE =
      """
      re: {$regularExpression: {pattern: '^a', options: 'i'}}, ts: {$timestamp: {t: 1, i: 2}}, low: {$minKey: 1},
      uuid: {$binary: {base64: 'c//SZESzTGmQ6OfR38A11A==', subType: '04'}}, md5: {$binary: {base64: 'AQI=', subType: '05'}},
      code: {$code: 'f()'}, nan: {$numberDecimal: 'NaN'}, refs: [{$oid: '65a1b2c3d4e5f60718293a4b'}]
      """;

  private static StagedPart edit(Documents table, WriteId write, Map<String, Object> document)
      throws IOException {
    return Documents.stage(
        table.table().stageEdits(write, Map.of(), (id, stored, given) -> given), List.of(document));
  }

  @Test
  void anUndoBringsBackOddKeysAndUniqueValuesThatChangedHands() throws IOException {
    orders.createIndex(BsonDocument.parse("{n: 1}"), new IndexOptions().unique(true));
    Documents table =
        holding(
            "{_id: 'a', n: 1, 'p.q': 1, p: 2, '$x': 3}", "{_id: 'b', n: 2}", "{_id: 'c', n: 3}");
    List<String> before = stored().stream().map(BsonDocument::toJson).toList();
    WriteId write = table.begin();
    List<StagedPart> parts =
        List.of(
            table.delete(write, List.of(map("_id", "c"))),
            table.stage(
                write,
                List.of(
                    map("_id", "a", "n", 3), map("_id", "b", "n", 1), map("_id", "d", "n", 1))));

    assertThatThrownBy(() -> table.table().commit(write, parts, CommitMode.UPSERT))
        .hasMessageContaining("Nothing was written");

    assertThat(stored())
        .extracting(BsonDocument::toJson)
        .containsExactlyInAnyOrderElementsOf(before);
  }

  @ParameterizedTest
  @EnumSource(CommitMode.class)
  void writingDocumentsBackChangesNoType(CommitMode mode) throws IOException {
    Documents table = holding("{_id: 'a', " + RARE + "}", "{_id: 'b', n: 1}");
    List<BsonDocument> before = stored();

    table.write(mode, table.readAll());

    assertThat(stored()).containsExactlyInAnyOrderElementsOf(before);
  }

  @Test
  void openingAndReadingChangeNothing() throws IOException {
    Documents table = holding("{_id: {$oid: '" + HEX + "'}, " + RARE + "}");

    assertThat(table.readAll().get(0))
        .containsEntry("_id", HEX)
        .containsEntry("uuid", "73ffd264-44b3-4c69-90e8-e7d1dfc035d4")
        .containsEntry("ts", "{\"$timestamp\": {\"t\": 1, \"i\": 2}}")
        .containsEntry("nan", Double.NaN)
        .containsEntry("refs", List.of(HEX));
    assertThat(database.listCollectionNames()).containsExactly("orders");
  }

  @Test
  void anEditKeepsTheBsonTypesOfWhatItDoesNotChange() throws IOException {
    Documents table =
        holding("{_id: {$oid: '" + HEX + "'}, n: 1, inner: {n: 1, " + RARE + "}, " + RARE + "}");
    Map<String, Object> edited = table.readAll().get(0);
    edited.put("n", 2);
    Map<Object, Object> inner = new LinkedHashMap<>((Map<?, ?>) edited.get("inner"));
    inner.put("n", 2);
    edited.put("inner", inner);

    WriteId write = table.begin().havingRead();
    table.table().commit(write, List.of(edit(table, write, edited)), CommitMode.UPSERT);

    assertThat(stored())
        .isEqualTo(
            parse("{_id: {$oid: '" + HEX + "'}, n: 2, inner: {n: 2, " + RARE + "}, " + RARE + "}"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{$oid: '" + HEX + "'}",
        "'" + HEX + "'",
        "7",
        "{$numberLong: '70000000000'}",
        "7.0",
        "7.5",
        "true",
        "{$date: '2024-02-29T00:00:00Z'}",
        "{a: 1, b: 'x'}",
        "{$binary: {base64: 'c//SZESzTGmQ6OfR38A11A==', subType: '04'}}",
        "{$numberDecimal: '7.50'}"
      })
  void anIdOfAnyTypeIsReachedByItsText(String id) throws IOException {
    Documents table =
        holding(
            "{_id: " + id + ", n: 1}",
            "{_id: {$oid: 'ffffffffffffffffffffffff'}, n: 0}",
            "{_id: 'z', n: 0}");
    Object text =
        table.readAll().stream()
            .filter(document -> document.get("n").equals(1))
            .findAny()
            .orElseThrow()
            .get("_id");

    table.upsert(List.of(map("_id", text, "n", 2)));

    Filter lookUp = Filter.of(IdSet.only(List.of(text.toString().getBytes(UTF_8))));
    assertThat(table.read(0, lookUp, Projection.ALL)).containsExactly(map("_id", text, "n", 2));
    assertThat(stored()).hasSize(3).containsAll(parse("{_id: " + id + ", n: 2}"));
    WriteId write = table.begin();
    table
        .table()
        .commit(write, List.of(table.delete(write, List.of(map("_id", text)))), CommitMode.UPSERT);
    assertThat(stored()).hasSize(2);
  }

  @Test
  void aNewIdTakesTheTypeOfItsNeighboursAndTwinsAreRefused() throws IOException {
    Documents table =
        holding("{_id: {$oid: 'ffffffffffffffffffffffff'}}", "{_id: 5}", "{_id: '5'}");

    table.upsert(List.of(map("_id", HEX), map("_id", "6")));

    assertThat(stored()).containsAll(parse("{_id: {$oid: '" + HEX + "'}}", "{_id: '6'}"));
    assertThat(table.readAll())
        .extracting(document -> document.get("_id"))
        .containsExactly("5", "5", "6", HEX, "f".repeat(24));
    assertThatThrownBy(() -> table.upsert(List.of(map("_id", "5"))))
        .hasMessageContaining("ids of two BSON types");
  }

  @Test
  void aWriteFailsRatherThanMakeATwinOrUndoAnotherProgramsChange() throws IOException {
    Documents table = holding("{_id: 'a', n: 1}");
    WriteId edit = table.begin().havingRead();
    StagedPart edited = edit(table, edit, map("_id", "a", "n", 2));
    orders.replaceOne(BsonDocument.parse("{_id: 'a'}"), BsonDocument.parse("{n: 1, theirs: 1}"));
    assertThatThrownBy(() -> table.table().commit(edit, List.of(edited), CommitMode.UPSERT))
        .hasMessageContaining("changed the document \"a\"");

    WriteId insert = table.begin();
    StagedPart inserted = table.stage(insert, List.of(map("_id", HEX)));
    orders.insertMany(parse("{_id: {$oid: '" + HEX + "'}}"));
    assertThatThrownBy(() -> table.table().commit(insert, List.of(inserted), CommitMode.UPSERT))
        .hasMessageContaining("the types of its ids");
    assertThat(stored())
        .isEqualTo(parse("{_id: 'a', n: 1, theirs: 1}", "{_id: {$oid: '" + HEX + "'}}"));
  }

  @Test
  void valuesBecomeOrdinaryBsonOrAreRefused() throws IOException {
    Documents table = holding("{_id: 'a'}");

    table.upsert(
        List.of(
            map(
                "_id",
                "a",
                "b",
                (byte) 1,
                "f",
                0.1f,
                "d",
                LocalDate.of(2024, 2, 29),
                "m",
                new BigDecimal("-1.50"),
                "t",
                LocalTime.NOON)));

    assertThat(stored())
        .isEqualTo(
            parse(
                "{_id: 'a', b: 1, f: 0.1, d: {$date: '2024-02-29T00:00:00Z'}, m: {$numberDecimal:"
                    + " '-1.50'}, t: '12:00:00'}"));
    assertThatThrownBy(
            () ->
                table.upsert(
                    List.of(map("_id", "b", "x", List.of(map("at", Instant.ofEpochSecond(0, 1)))))))
        .hasMessageContainingAll("x[0].at of document \"b\"", "millisecond", "Round it");
    assertThatThrownBy(
            () -> table.upsert(List.of(map("_id", "b", "m", new BigDecimal("1".repeat(35))))))
        .hasMessageContainingAll("m of document", "34 digits");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "1m"})
  void keysAndValuesStayData(String inlineBytes) throws IOException {
    conf.set("ojai.mongodb.inline.bytes", inlineBytes);
    Documents table = holding("{_id: 'a'}", "{_id: {k: 1}}");
    List<Map<String, Object>> odd =
        List.of(
            map("_id", "a", "$set", map("x", "$y"), "p.q", map("$gt", 1)),
            map("_id", "{\"$ne\": 1}", "$where", "1"));

    table.upsert(odd);
    table.upsert(odd);

    assertThat(table.readAll()).hasSize(3).containsAll(odd);
    assertThat(
            table.read(
                0, Filter.of(IdSet.only(List.of("{\"$gt\": 0}".getBytes(UTF_8)))), Projection.ALL))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0, UPSERT", "1m, UPSERT", "0, OVERWRITE", "1m, OVERWRITE"})
  void whatAnIndexOrAValidatorRefusesLeavesNothing(String inlineBytes, CommitMode mode)
      throws IOException {
    conf.set("ojai.mongodb.inline.bytes", inlineBytes);
    database.runCommand(BsonDocument.parse("{create: 'orders', validator: {n: {$gte: 0}}}"));
    orders.createIndex(BsonDocument.parse("{n: 1}"), new IndexOptions().unique(true));
    Documents table = holding("{_id: 'a', n: 1}", "{_id: 'b', n: 2}");
    List<BsonDocument> before = stored();

    assertThatThrownBy(
            () ->
                table.write(
                    mode,
                    List.of(
                        map("_id", "a", "n", 5), map("_id", "c", "n", 6), map("_id", "d", "n", 6))))
        .hasMessageContainingAll("duplicate key", "Nothing was written");
    assertThatThrownBy(
            () -> table.write(mode, List.of(map("_id", "a", "n", 5), map("_id", "c", "n", -1))))
        .hasMessageContaining("validation");
    assertThat(stored()).containsExactlyInAnyOrderElementsOf(before);

    table.write(CommitMode.OVERWRITE, List.of(map("_id", "c", "n", 1)));
    assertThat(stored()).isEqualTo(parse("{_id: 'c', n: 1}"));
    assertThat(orders.listIndexes())
        .extracting(index -> index.get("name"))
        .containsExactlyInAnyOrder("_id_", "n_1");
    assertThat(open("/orders").table().uuid()).isEqualTo(table.table().uuid());
  }

  @Test
  void aCollationNeverLetsOneIdStandForAnother() throws IOException {
    database.runCommand(
        BsonDocument.parse("{create: 'orders', collation: {locale: 'en', strength: 1}}"));
    Documents table = holding("{_id: 'a', n: 1}", "{_id: 'B', n: 2}");
    WriteId write = table.begin();

    table
        .table()
        .commit(write, List.of(table.delete(write, List.of(map("_id", "A")))), CommitMode.UPSERT);

    assertThatThrownBy(() -> table.upsert(List.of(map("_id", "c"), map("_id", "A", "n", 9))))
        .hasMessageContaining("Nothing was written");
    assertThat(table.read(0, Filter.of(IdSet.only(List.of("A".getBytes(UTF_8)))), Projection.ALL))
        .isEmpty();
    assertThat(table.readAll()).containsExactly(map("_id", "B", "n", 2), map("_id", "a", "n", 1));
  }

  @Test
  void aViewIsReadOnlyAndOurOwnCollectionsAreOutOfReach() throws IOException {
    holding("{_id: 'a', n: 1}", "{_id: 'b', n: 2}");
    database.createView("large", "orders", parse("{$match: {n: 2}}"));
    Documents view = open("/large");

    assertThat(view.readAll()).containsExactly(map("_id", "b", "n", 2));
    assertThatThrownBy(() -> view.upsert(List.of(map("_id", "c"))))
        .hasMessageContaining("can only be read");
    assertThatThrownBy(() -> open("/hive_ojai.tables")).hasMessageContaining("Choose another path");
  }
}
