package io.hiveojai.store.mongodb;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.model.Filters;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.Trees;
import io.hiveojai.store.Documents;
import io.hiveojai.store.LimitedStore;
import io.hiveojai.store.commit.ConflictException;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.write.Editor;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.bson.BsonDocument;
import org.junit.jupiter.api.Test;

/** Documents at MongoDB's limits, on a server without transactions. */
class OddDocumentsIT extends BehindProxy {
  private static String nested(int levels) {
    return "{d: ".repeat(levels) + "1" + "}".repeat(levels);
  }

  @Test
  void aDocumentThatAnotherProgramNestedDeeplyCanBeEditedAndReplaced() throws IOException {
    Documents table = holding("{_id: 'a', v: 1, d: " + nested(150) + "}");
    WriteId write = table.begin().havingRead();

    commit(table, write, increment(table, write, "a"));
    assertStored("{_id: 'a', v: 2, d: " + nested(150) + "}");
    table.upsert(List.of(map("_id", "a", "v", 3)));
    assertStored("{_id: 'a', v: 3}");
  }

  @Test
  void aValueOfMostOfADocumentIsChangedOnlyOnItsCondition() throws IOException {
    String json = "{_id: 'a', text: '%s'}";
    Documents table = proxied(json.formatted("a".repeat(9_000_000)));
    Editor rewrite = editor(fields -> fields.put("text", "b".repeat(9_000_000)), "text");
    WriteId raced = table.begin().havingRead();
    StagedPart part = stage(table.table().stageEdits(raced, Map.of(), rewrite), "a");
    beforeWrite(1, () -> update("a", "{$set: {text: '" + "c".repeat(9_000_000) + "'}}"));
    assertThatThrownBy(() -> commit(table, raced, part)).isInstanceOf(ConflictException.class);

    WriteId write = table.begin().havingRead();
    commit(table, write, stage(table.table().stageEdits(write, Map.of(), rewrite), "a"));
    assertThat(orders.countDocuments(Filters.regex("text", "^b"))).isOne();
  }

  @Test
  void aChangeThatTheCollationIgnoresIsStillAChange() throws IOException {
    database.runCommand(
        BsonDocument.parse("{create: 'orders', collation: {locale: 'en', strength: 1}}"));
    Documents table = proxied("{_id: 'a', v: 1, w: 'x'}");
    WriteId write = table.begin().havingRead();
    StagedPart part = increment(table, write, "a");
    beforeWrite(1, () -> update("a", "{$set: {w: 'X'}}"));

    assertThatThrownBy(() -> commit(table, write, part)).isInstanceOf(ConflictException.class);
    assertStored("{_id: 'a', v: 1, w: 'X'}");
  }

  @Test
  void aKeyThatNoPathCanNameIsEdited() throws IOException {
    Documents table = proxied("{_id: 'a', 'p.q': 1, p: {q: 5}, hits: 0}");
    WriteId write = table.begin().havingRead();
    beforeWrite(1, () -> update("a", "{$inc: {hits: 1}}"));

    Editor editor = editor(fields -> fields.putAll(Map.of("p.q", 2, "$r", 3)));
    commit(table, write, stage(table.table().stageEdits(write, Map.of(), editor), "a"));

    assertStored("{_id: 'a', 'p.q': 2, p: {q: 5}, hits: 1, '$r': 3}");
  }

  @Test
  void whatTheStoreCannotHoldIsKnownBeforeItIsWritten() {
    LimitedStore.DocumentCheck check = ((LimitedStore) store).newDocumentCheck();
    Function<Object, String> problem =
        value ->
            check.problemWith(
                IdType.STRING, ByteBuilder.of(new byte[] {'a'}), Trees.encode(map("x", value)));

    assertThat(problem.apply(List.of(Instant.ofEpochSecond(0, 1))))
        .startsWith("x[0] is 1970")
        .contains("millisecond");
    assertThat(problem.apply("x".repeat(17_000_000)))
        .startsWith("it has 17000")
        .endsWith("limit of 16700000");
    assertThat(problem.apply(1)).isNull();
  }
}
