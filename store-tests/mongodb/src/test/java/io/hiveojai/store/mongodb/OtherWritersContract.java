package io.hiveojai.store.mongodb;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.mongodb.client.model.Filters;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.Documents;
import io.hiveojai.store.commit.ConflictException;
import io.hiveojai.store.commit.PartialCommitException;
import io.hiveojai.store.commit.UnfinishedCommitException;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.io.BackgroundTask;
import io.hiveojai.store.write.Editor;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.Document;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No write of another program is lost, whenever it comes. */
abstract class OtherWritersContract extends BehindProxy {
  @ParameterizedTest
  @ValueSource(strings = {"0", "1m"})
  @SuppressWarnings("unchecked")
  void anEditWritesOnlyWhatItChanges(String inlineBytes) throws IOException {
    proxied.set("ojai.mongodb.inline.bytes", inlineBytes);
    Documents table =
        proxied(
            "{_id: 'a', gone: 1, hits: 0, s: {v: 1, hits: 0}, l: [{v: 1, hits: 0}], '$odd': 1}");
    Editor editor =
        editor(
            fields -> {
              fields.remove("gone");
              fields.put("z", "$hits");
              fields.put("b", 1);
              ((Map<String, Object>) fields.get("s")).put("v", 2);
              ((List<Map<String, Object>>) fields.get("l")).get(0).put("v", 2);
            },
            "s.v",
            "l.v");
    WriteId write = table.begin().havingRead();
    StagedPart part = stage(table.table().stageEdits(write, Map.of(), editor), "a");
    Runnable hit = () -> update("a", "{$inc: {hits: 1, 's.hits': 1, 'l.0.hits': 1}}");
    hit.run();
    beforeWrite(1, hit);

    commit(table, write, part);

    assertThat(stored().get(0).toJson())
        .isEqualTo(
            BsonDocument.parse(
                    "{_id: 'a', hits: 2, s: {v: 2, hits: 2}, l: [{v: 2, hits: 2}], '$odd': 1, z:"
                        + " '$hits', b: 1}")
                .toJson());
  }

  @ParameterizedTest
  @ValueSource(strings = {"{$inc: {v: 1}}", "{$set: {W: 1}}", "{$unset: {v: 1}}"})
  void aChangeToWhatWasReadFailsTheCommitUpToTheLastMoment(String change) throws IOException {
    Documents table = proxied("{_id: 'a', v: 1}", "{_id: 'b', v: 1}", "{_id: 'twin', v: 1}");
    WriteId early = table.begin().havingRead();
    StagedPart first = increment(table, early, "a");
    WriteId late = table.begin().havingRead();
    StagedPart second = increment(table, late, "b");
    update("twin", change);

    update("a", change);
    assertThatThrownBy(() -> commit(table, early, first)).isInstanceOf(ConflictException.class);
    beforeWrite(1, () -> update("b", change));
    assertThatThrownBy(() -> commit(table, late, second))
        .isInstanceOf(ConflictException.class)
        .hasMessageContaining("changed the document \"b\"");

    assertThat(stored().stream().peek(document -> document.remove("_id")).distinct()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "1m"})
  void anUndoKeepsWhatOthersWroteMeanwhile(String inlineBytes) throws IOException {
    proxied.set("ojai.mongodb.inline.bytes", inlineBytes);
    Documents table =
        proxied("{_id: 'a', v: 1}", "{_id: 'b', v: 1}", "{_id: 'c', v: 1}", "{_id: 'd'}");
    WriteId write = table.begin().havingRead();
    StagedPart[] parts = {
      deletion(table, write, "d"),
      increment(table, write, "a", "new"),
      increment(table, write, "b", "c")
    };
    AtomicBoolean once = new AtomicBoolean();
    proxy.setHook(
        command -> {
          boolean deletes = Proxy.writes(command, "orders") && !once.getAndSet(true);
          if (deletes) {
            update("d", "{$inc: {hits: 1}}");
          } else if (Proxy.writes(command, "orders")
              && orders.countDocuments(Filters.or(Filters.eq("new"), Filters.eq("w", 1))) == 1
              && orders.countDocuments(Filters.exists("hits")) == 0) {
            update("a", "{$inc: {hits: 1}}");
            update("c", "{$set: {w: 1}}");
          }
          return Proxy.Fate.PASS;
        });

    assertThatThrownBy(() -> commit(table, write, parts)).isInstanceOf(ConflictException.class);

    assertStored(
        "{_id: 'a', v: 1, hits: 1}",
        "{_id: 'b', v: 1}",
        "{_id: 'c', v: 1, w: 1}",
        "{_id: 'd', hits: 1}");
  }

  @Test
  void anUndoNamesTheDocumentsOnWhichOthersHaveBuilt() throws IOException {
    Documents table = proxied("{_id: 'a', v: 1}", "{_id: 'b', v: 1}", "{_id: 'c', v: 1}");
    WriteId write = table.begin().havingRead();
    StagedPart[] parts = {increment(table, write, "a", "b"), increment(table, write, "c")};
    beforeWrite(2, () -> List.of("a", "c").forEach(id -> update(id, "{$inc: {v: 10}}")));

    assertThatThrownBy(() -> commit(table, write, parts))
        .isInstanceOfSatisfying(
            PartialCommitException.class,
            e -> assertThat(e.keptIds()).containsExactly(new byte[] {'a'}))
        .hasMessageContainingAll("changed the document \"c\"", "except in 1", "document \"a\"");

    assertStored("{_id: 'a', v: 12}", "{_id: 'b', v: 1}", "{_id: 'c', v: 11}");
  }

  @Test
  void aDeletionOrAnInsertHoldsOnlyOnItsCondition() throws IOException {
    Documents table = proxied("{_id: 'a', w: 'old'}", "{_id: 'b', w: 'old'}");
    WriteId revived = table.begin().havingRead();
    StagedPart first = deletion(table, revived, "a");
    beforeWrite(1, () -> update("a", "{$set: {w: 'new'}}"));
    assertThatThrownBy(() -> commit(table, revived, first)).isInstanceOf(ConflictException.class);

    WriteId busy = table.begin().havingRead();
    beforeWrite(1, () -> update("b", "{$inc: {hits: 1}}"));
    commit(table, busy, deletion(table, busy, "b"));

    WriteId raced = table.begin().havingRead();
    StagedPart third = increment(table, raced, "c");
    beforeWrite(1, () -> orders.insertMany(parse("{_id: 'c', theirs: 1}")));
    assertThatThrownBy(() -> commit(table, raced, third)).isInstanceOf(ConflictException.class);
    assertStored("{_id: 'a', w: 'new'}", "{_id: 'c', theirs: 1}");
  }

  @Test
  void anEditDependsOnWhatARecordedScanRead() throws IOException {
    Documents table = holding("{_id: 'a', v: 1, hits: 0}", "{_id: 'b', v: 1, hits: 0}");
    for (String id : List.of("a", "b")) {
      WriteId write = table.begin().havingRead();
      table.table().recordScans(write, conf);
      table.read(0, Filter.ALL, Projection.of(List.of(List.of("v"))));
      update(id, id.equals("a") ? "{$inc: {v: 1}}" : "{$inc: {hits: 1}}");
      StagedPart part =
          stage(
              table.table().stageEdits(write, Map.of(), editor(fields -> fields.put("copy", 1))),
              id);

      assertThat(catchThrowable(() -> commit(table, write, part)) instanceof ConflictException)
          .isEqualTo(id.equals("a"));
    }

    assertStored("{_id: 'a', v: 2, hits: 0}", "{_id: 'b', v: 1, hits: 1, copy: 1}");
    assertThat(database.listCollectionNames()).noneMatch(name -> name.contains(".stage."));
  }

  @Test
  void aProgramThatKeepsIncrementingLosesNothingAndFailsNothing() throws Exception {
    Documents table = holding("{_id: 'a', v: 0}", "{_id: 'b', v: 0}", "{_id: 'c', v: 0}");
    AtomicBoolean over = new AtomicBoolean();
    BackgroundTask<Integer> program =
        new BackgroundTask<>(
            "other program",
            () -> {
              int hits = 0;
              for (; !over.get(); hits++) {
                List.of("a", "b", "c").forEach(id -> update(id, "{$inc: {hits: 1}}"));
              }
              return hits;
            });
    try {
      for (int i = 0; i < 10; i++) {
        // Hive also deletes the ids that a MERGE updates, if the MERGE has a DELETE clause.
        WriteId write = table.begin().havingRead();
        commit(table, write, deletion(table, write, "a"), increment(table, write, "a", "b", "c"));
      }
    } finally {
      over.set(true);
    }

    int hits = program.await();
    assertStored(
        Stream.of("a", "b", "c")
            .map(id -> "{_id: '%s', v: 10, hits: %s}".formatted(id, hits))
            .toArray(String[]::new));
  }

  @ParameterizedTest
  @CsvSource({"1, 1m", "2, 1m", "3, 1m", "2, 0"})
  void aTakeoverKeepsWhatOthersWroteSince(int lostWrite, String inlineBytes) throws IOException {
    proxied.set("ojai.mongodb.inline.bytes", inlineBytes);
    Documents table = proxied("{_id: 'a', v: 1}", "{_id: 'b', v: 1, old: 1}", "{_id: 'c', v: 1}");
    WriteId write = table.begin().havingRead();
    StagedPart[] parts = {
      increment(table, write, "a"),
      table.stage(write, List.of(map("_id", "b", "v", 2))),
      increment(table, write, "c")
    };
    AtomicInteger part = new AtomicInteger();
    proxy.setHook(
        command -> {
          part.addAndGet(command.containsKey("delete") || !Proxy.writes(command, "orders") ? 0 : 1);
          return part.get() >= lostWrite && Proxy.writes(command, "orders")
              ? Proxy.Fate.LOSE_REQUEST
              : Proxy.Fate.PASS;
        });
    assertThatThrownBy(() -> commit(table, write, parts))
        .isInstanceOf(UnfinishedCommitException.class);
    abortOpenTransactions();

    List.of("a", "b", "c").forEach(id -> update(id, "{$inc: {hits: 1}}"));
    // This sets back a value that the commit has written, unless it was cut short before that.
    update("a", lostWrite == 1 ? "{$set: {v: 7}}" : "{$set: {v: 1}}");
    conf.set("ojai.commit.lease", "100ms");
    open("/orders").readAll();

    assertStored(
        "{_id: 'a', v: %s, hits: 1}".formatted(lostWrite == 1 ? 7 : 1),
        "{_id: 'b', v: 2, hits: 1}",
        "{_id: 'c', v: 2, hits: 1}");
    Throwable retry = catchThrowable(() -> commit(open("/orders"), write, parts));
    if (lostWrite == 1) {
      assertThat(retry)
          .isInstanceOf(UnfinishedCommitException.class)
          .hasMessageContaining("keep that program's values");
    } else {
      assertThat(retry).isNull();
    }
  }

  private void abortOpenTransactions() throws IOException {
    server().admin(new Document("killAllSessions", List.of()));
  }

  @Test
  void aPausedCommitterDoesNotBringBackADeletedDocument() throws Exception {
    pausedCommitterChangesNothing("insert");
  }

  @Tag("full")
  @ParameterizedTest
  @ValueSource(strings = {"staged insert", "edit", "delete"})
  void pausedCommitterChangesNothing(String kind) throws Exception {
    proxied.set("ojai.commit.lease", "2s");
    conf.set("ojai.commit.lease", "2s");
    proxied.set("ojai.mongodb.inline.bytes", kind.equals("staged insert") ? "0" : "1m");
    Documents table = proxied("{_id: 'a', v: 1}");
    WriteId write = table.begin();
    StagedPart part =
        switch (kind) {
          case "edit" -> increment(table, write, "a");
          case "delete" -> table.delete(write, List.of(map("_id", "a")));
          default -> table.stage(write, List.of(map("_id", "b")));
        };
    CountDownLatch paused = new CountDownLatch(1);
    CountDownLatch resumed = new CountDownLatch(1);
    proxy.setHook(
        command -> {
          if (Proxy.writes(command, "orders")) {
            paused.countDown();
          }
          if (paused.getCount() == 0) {
            resumed.await();
          }
          return Proxy.Fate.PASS;
        });
    BackgroundTask<WriteId> committer =
        new BackgroundTask<>(
            "paused committer",
            () -> {
              commit(table, write, part);
              return write;
            });
    paused.await();

    Documents other = open("/orders");
    assertThat(other.readAll()).isNotEqualTo(List.of(map("_id", "a", "v", 1)));
    WriteId later = other.begin();
    commit(
        other,
        later,
        other.delete(later, List.of(map("_id", "b"))),
        other.stage(later, List.of(map("_id", "a", "v", 1))));
    resumed.countDown();

    committer.await();
    assertStored("{_id: 'a', v: 1}");
  }
}
