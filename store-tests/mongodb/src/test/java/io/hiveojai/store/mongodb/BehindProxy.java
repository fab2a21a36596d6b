package io.hiveojai.store.mongodb;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.model.Filters;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.TreeSink;
import io.hiveojai.document.Trees;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.provider.Stores;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.Editor;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The base of a test in which another program acts at a chosen point of a commit. */
abstract class BehindProxy extends OnCollection {
  Proxy proxy;

  /** The settings of the store behind the proxy. Its long lease is never renewed in a test. */
  final Configuration proxied = new Configuration();

  @BeforeEach
  void startProxy() throws IOException {
    proxy = new Proxy(server().port());
    proxied.set("ojai.commit.lease", "1h");
  }

  @AfterEach
  void stopProxy() throws IOException {
    proxy.close();
  }

  /** Fills the collection, and opens it through the proxy. */
  Documents proxied(String... json) throws IOException {
    orders.insertMany(parse(json));
    DocumentStore far = Stores.open(proxy.uriOf(database), proxied);
    return new Documents(far.open(TablePath.parse("/orders")).orElseThrow(), Map.of());
  }

  /** Runs the action just before the server gets the nth write to the collection from now on. */
  void beforeWrite(int nth, Runnable action) {
    AtomicInteger writes = new AtomicInteger();
    proxy.setHook(
        command -> {
          if (Proxy.writes(command, "orders") && writes.incrementAndGet() == nth) {
            action.run();
          }
          return Proxy.Fate.PASS;
        });
  }

  /** Another program's update. */
  void update(String id, String update) {
    assertThat(orders.updateOne(Filters.eq(id), BsonDocument.parse(update)).getMatchedCount())
        .isOne();
  }

  /** An editor that changes a tree of the stored fields, and depends on the dotted paths. */
  static Editor editor(Consumer<Map<String, Object>> change, String... read) {
    return new Editor() {
      @Override
      public ByteBuilder edit(byte[] id, @Nullable ByteBuilder stored, ByteBuilder given) {
        Map<String, Object> fields = new LinkedHashMap<>();
        if (stored != null) {
          new DocumentDecoder()
              .pushFields(stored.array(), 0, stored.length(), TreeSink.into(fields));
        }
        change.accept(fields);
        return Trees.encode(fields);
      }

      @Override
      public List<List<String>> dependencies() {
        return Stream.of(read).map(path -> List.of(path.split("\\."))).toList();
      }
    };
  }

  /** Stages {@code SET v = v + 1}, with a condition on {@code w}. */
  static StagedPart increment(Documents table, WriteId write, String... ids) throws IOException {
    Editor editor = editor(fields -> fields.merge("v", 1, (v, one) -> (Integer) v + 1), "v", "w");
    return stage(table.table().stageEdits(write, Map.of(), editor), ids);
  }

  /** Stages a DELETE with a condition on {@code w}. */
  static StagedPart deletion(Documents table, WriteId write, String... ids) throws IOException {
    return stage(table.table().stageDeletions(write, editor(fields -> {}, "w")), ids);
  }

  static StagedPart stage(DocumentWriter writer, String... ids) throws IOException {
    return Documents.stage(writer, Stream.of(ids).map(id -> map("_id", id)).toList());
  }

  static void commit(Documents table, WriteId write, StagedPart... parts) throws IOException {
    table.table().commit(write, List.of(parts), CommitMode.UPSERT);
  }

  void assertStored(String... json) {
    assertThat(stored()).containsExactlyInAnyOrderElementsOf(parse(json));
  }
}
