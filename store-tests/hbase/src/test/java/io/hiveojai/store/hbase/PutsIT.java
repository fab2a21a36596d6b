package io.hiveojai.store.hbase;

import static io.hiveojai.document.Trees.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.document.Trees;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.commit.ConflictException;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.provider.Stores;
import io.hiveojai.store.read.DocumentReader;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hbase.client.Result;
import org.junit.jupiter.api.Test;

/** With the default settings, under which small parts are sent as puts. */
class PutsIT extends HBaseContract {
  @Test
  void aDocumentIsOneCellAtItsId() throws IOException {
    int loads = RegionTripwire.LOADS.get();
    Documents table = create(PATH);
    table.upsert(List.of(doc("a", 1), doc("gone", 2)));
    table.write(CommitMode.OVERWRITE, List.of(doc("a", 3)));

    List<Result> rows = new ArrayList<>();
    HBaseTestCluster.shared()
        .getConnection()
        .getTable(name)
        .getScanner("d".getBytes(UTF_8))
        .forEach(rows::add);
    assertThat(rows).hasSize(1);
    assertThat(rows.get(0).getRow()).asString().isEqualTo("a");
    assertThat(rows.get(0).rawCells()).hasSize(1);
    assertThat(rows.get(0).value()).isEqualTo(Trees.encode(map("n", 3)).toArray());
    assertThat(RegionTripwire.LOADS).hasValue(loads);
  }

  @Test
  void aScanGoesOnThroughASplitOfItsRegion() throws Exception {
    Documents table = create(PATH);
    List<Map<String, Object>> documents = docs(0, 4000, "x".repeat(3000));
    table.upsert(documents);
    Split all = table.table().planSplits(0, Filter.ALL, Long.MAX_VALUE).get(0);

    List<Object> ids = new ArrayList<>();
    try (DocumentReader reader = table.table().read(all, Projection.ALL)) {
      while (reader.next()) {
        ids.add(new String(reader.id(), UTF_8));
        if (ids.size() == 10) {
          byte[] region =
              HBaseTestCluster.shared().getAdmin().getRegions(name).get(0).getRegionName();
          HBaseTestCluster.shared()
              .getAdmin()
              .splitRegionAsync(region, "k002000".getBytes(UTF_8))
              .get();
        }
      }
    }

    assertThat(ids).isEqualTo(documents.stream().map(document -> document.get("_id")).toList());
    assertThat(table.table().planSplits(0, Filter.ALL, 1L << 40)).hasSize(2);
  }

  @Test
  void aDeletionIsNoticedAfterAMajorCompaction() throws IOException {
    Documents table = create(PATH);
    table.upsert(List.of(doc("a", 1)));
    WriteId update = table.begin().havingRead();
    WriteId removal = table.begin();
    table
        .table()
        .commit(removal, List.of(table.delete(removal, List.of(doc("a", 0)))), CommitMode.UPSERT);
    compact(table, removal, 0);

    assertThatThrownBy(
            () ->
                table
                    .table()
                    .commit(
                        update,
                        List.of(table.stage(update, List.of(doc("a", 2)))),
                        CommitMode.UPSERT))
        .isInstanceOf(ConflictException.class);
    assertThat(table.readAll()).isEmpty();
  }

  @Test
  void namesThatHBaseCannotTakeOrThatAreNotOursAreRefused() throws IOException {
    create(TablePath.parse("/first"));
    HBaseTestCluster.shared().createTable(name, "other");

    assertThatThrownBy(() -> store.open(PATH))
        .hasMessageContaining("holds something other than documents");
    assertThatThrownBy(() -> store.open(TablePath.parse("/" + "é".repeat(30))))
        .hasMessageContaining("Choose a shorter path");
    assertThatThrownBy(() -> Stores.open("hbase:/zk", conf)).hasMessageContaining("Spell it as");
    assertThatThrownBy(() -> Stores.open("hbase://", conf))
        .hasMessageContaining("no hbase-site.xml names a cluster");
  }

  @Test
  void aClusterThatDoesNotAnswerIsReported() {
    conf.set("ojai.hbase.timeout", "1s");

    assertThatThrownBy(
            () ->
                Stores.open(HBaseTestCluster.uriOf(HBaseTestCluster.shared()) + "/nowhere", conf)
                    .open(PATH))
        .hasMessageContaining("did not answer within 1 seconds");
  }
}
