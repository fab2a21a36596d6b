package io.hiveojai.store.mongodb;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.store.Documents;
import io.hiveojai.store.TableSummary;
import io.hiveojai.store.write.Editor;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.bson.Document;
import org.bson.types.MaxKey;
import org.bson.types.MinKey;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A collection on two shards, whose shard key is not the id. */
@Tag("full")
class ShardedIT extends OtherWritersContract {
  @Override
  Server server() {
    return Server.SHARDED;
  }

  /** Puts regions from "m" on into the second shard, and all other documents into the first. */
  @BeforeEach
  void shard() throws IOException {
    String name = orders.getNamespace().getFullName();
    // Zones place the ranges of an empty collection at once, where moving one takes seconds.
    List<Object> bounds = List.of(new MinKey(), "m", new MaxKey());
    for (int i = 0; i < 2; i++) {
      String shard = "s" + (i + 1);
      server().admin(new Document("addShardToZone", shard).append("zone", shard));
      server()
          .admin(
              new Document("updateZoneKeyRange", name)
                  .append("min", new Document("region", bounds.get(i)))
                  .append("max", new Document("region", bounds.get(i + 1)))
                  .append("zone", shard));
    }
    server().admin(new Document("shardCollection", name).append("key", new Document("region", 1)));
    assertThat(
            database.runCommand(new Document("collStats", "orders")).get("shards", Document.class))
        .hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "1m"})
  void aNewShardKeyMovesTheDocument(String inlineBytes) throws IOException {
    conf.set("ojai.mongodb.inline.bytes", inlineBytes);
    Documents table =
        holding(
            "{_id: 'a', region: 'east'}",
            "{_id: 'b', region: 'west'}",
            "{_id: 'c', region: 'west'}");

    table.upsert(
        List.of(
            map("_id", "a", "region", "west"),
            map("_id", "b", "n", 1),
            map("_id", "d", "region", "west")));
    assertStored(
        "{_id: 'a', region: 'west'}",
        "{_id: 'b', n: 1}",
        "{_id: 'c', region: 'west'}",
        "{_id: 'd', region: 'west'}");

    for (String[] ids : new String[][] {{"a", "b"}, {"c"}}) {
      WriteId write = table.begin().havingRead();
      Editor move = editor(fields -> fields.put("region", "east"));
      StagedPart part = stage(table.table().stageEdits(write, Map.of(), move), ids);
      update(ids[0], "{$inc: {hits: 1}}");
      commit(table, write, part);
    }
    assertStored(
        "{_id: 'a', region: 'east', hits: 1}",
        "{_id: 'b', n: 1, region: 'east'}",
        "{_id: 'c', region: 'east', hits: 1}",
        "{_id: 'd', region: 'west'}");
  }

  @Test
  void aSummaryCoversEveryShardAndCountsTheShardKeysIndex() throws IOException {
    Documents table = holding("{_id: 'a', region: 'east'}", "{_id: 'b', region: 'west'}");

    table.table().setIndexes(List.of(List.of("n")));

    assertThat(TableSummary.linesOf(table.table()))
        .containsEntry("documents", "about 2")
        .containsEntry("indexes", "region, n");
  }
}
