package io.hiveojai.store.mongodb;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.mongodb.client.model.Filters;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.Documents;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.commit.CommitStateUnknownException;
import io.hiveojai.store.commit.UnfinishedCommitException;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.io.Wire;
import io.hiveojai.store.provider.Stores;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.bson.BsonDocument;
import org.bson.Document;
import org.bson.RawBsonDocument;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Replies that are lost or only half good, and commits that an earlier release began. */
class CommitFaultsIT extends BehindProxy {
  @Override
  Server server() {
    return Server.REPLICA_SET;
  }

  /** An edit's first swap of the commit state takes the lease, and the second decides it. */
  @ParameterizedTest
  @CsvSource({"1, false", "1, true", "2, false", "2, true"})
  void aLostReplyAtTheCommitPointAppliesTheWriteOnce(int nth, boolean staysDown)
      throws IOException {
    Documents table = proxied("{_id: 'a', v: 0}");
    table.upsert(List.of(map("_id", "a", "v", 1)));
    WriteId write = table.begin().havingRead();
    StagedPart part = increment(table, write, "a");
    AtomicInteger swaps = new AtomicInteger();
    proxy.setHook(
        command -> {
          if (Proxy.writes(command, "hive_ojai.tables") && swaps.incrementAndGet() == nth) {
            return Proxy.Fate.LOSE_REPLY;
          }
          return staysDown && swaps.get() >= nth && command.containsKey("find")
              ? Proxy.Fate.LOSE_REQUEST
              : Proxy.Fate.PASS;
        });

    Throwable failure = catchThrowable(() -> commit(table, write, part));

    if (nth == 1 && !staysDown) {
      assertThat(failure).isNull();
    } else {
      assertThat(failure).isInstanceOf(CommitStateUnknownException.class);
    }
    conf.set("ojai.commit.lease", "100ms");
    commit(open("/orders"), write, part);
    assertStored("{_id: 'a', v: 2}");
  }

  @ParameterizedTest
  @CsvSource({"aggregate, OVERWRITE", "commitTransaction, UPSERT"})
  void aWriteThatTooFewMembersConfirmIsNotAcknowledged(String command, CommitMode mode)
      throws IOException {
    Documents table = holding("{_id: 'a', v: 1}");
    conf.set("ojai.commit.lease", "100ms");
    Document failPoint = new Document("configureFailPoint", "failCommand");
    String data =
        "{appName: 'hive-ojai', failCommands: ['%s'], writeConcernError: {code: 64, errmsg:"
            + " 'waiting timed out'}}";
    server()
        .admin(
            failPoint
                .append("mode", "alwaysOn")
                .append("data", Document.parse(data.formatted(command))));
    try {
      assertThatThrownBy(() -> table.write(mode, List.of(map("_id", "a", "v", 2))))
          .isInstanceOf(UnfinishedCommitException.class)
          .hasMessageContainingAll("too few members confirmed", "waiting timed out");
    } finally {
      server().admin(failPoint.append("mode", "off"));
    }

    assertThat(table.readAll()).containsExactly(map("_id", "a", "v", 2));
  }

  @Test
  void aStatementThatWritesReadsFromThePrimary() throws IOException {
    orders.insertMany(parse("{_id: 'a'}"));
    List<String> modes = Collections.synchronizedList(new ArrayList<>());
    store = Stores.open(proxy.uriOf(database) + "&readPreference=nearest", conf);
    proxy.setHook(
        command -> {
          if (command.containsKey("find") && command.containsKey("sort")) {
            modes.add(command.getDocument("$readPreference").getString("mode").getValue());
          }
          return Proxy.Fate.PASS;
        });

    open("/orders").readAll();
    conf.setBoolean(DocumentTable.READ_LATEST, true);
    open("/orders").readAll();

    // On a direct connection the driver asks for the primary in this way.
    assertThat(modes).containsExactly("nearest", "primaryPreferred");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anIntentWithPartsOfTheFirstReleaseIsFinished(boolean staged) throws IOException {
    Documents table = proxied("{_id: 'a', v: 1}", "{_id: 'b', v: 1}", "{_id: 'c', v: 1}");
    WriteId write = table.begin();
    String collection = "hive_ojai.stage.%s.%s.1".formatted(table.table().uuid(), write.uuid());
    List<BsonDocument> documents = parse("{_id: 'b', v: 2}", "{_id: 'd', v: 2}");
    database.getCollection(collection, BsonDocument.class).insertMany(documents);
    StagedPart[] parts = {
      firstReleasePart("DELETIONS", parse("{_id: 'a'}", "{_id: 'b'}"), ""),
      firstReleasePart("DOCUMENTS", staged ? List.of() : documents, staged ? collection : "")
    };
    proxy.setHook(
        command -> Proxy.writes(command, "orders") ? Proxy.Fate.LOSE_REQUEST : Proxy.Fate.PASS);
    assertThatThrownBy(() -> commit(table, write, parts))
        .isInstanceOf(UnfinishedCommitException.class);
    // That release deleted first, whatever a later part would write.
    orders.deleteOne(Filters.eq("b"));

    conf.set("ojai.commit.lease", "100ms");
    open("/orders").readAll();

    assertStored("{_id: 'b', v: 2}", "{_id: 'c', v: 1}", "{_id: 'd', v: 2}");
  }

  private static StagedPart firstReleasePart(
      String kind, List<BsonDocument> inline, String collection) throws IOException {
    List<byte[]> encoded = new ArrayList<>();
    for (BsonDocument document : inline) {
      ByteBuffer bson = RawBsonDocument.parse(document.toJson()).getByteBuffer().asNIO();
      encoded.add(Arrays.copyOf(bson.array(), bson.limit()));
    }
    return new StagedPart(
        Wire.encode(
            out -> {
              out.writeUTF(kind);
              Wire.writeList(out, encoded);
              out.writeUTF(collection);
              Wire.writeList(out, List.of());
              out.writeUTF("");
              IdSet.ALL.write(out);
              out.writeInt(1);
              out.writeUTF("STRING");
            }));
  }
}
