package io.hiveojai.store.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.commit.UnfinishedCommitException;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.hbase.MiniHBaseCluster;
import org.apache.hadoop.hbase.security.AccessDeniedException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** With every part in HFiles. */
@Tag("full")
class BulkLoadIT extends HBaseContract {
  BulkLoadIT() {
    conf.set("ojai.hbase.bulk.bytes", "0");
  }

  private Documents createSplit() throws IOException {
    TableOptions options =
        new TableOptions(
            1,
            TableOptions.DEFAULT.retention(),
            List.of("k000010".getBytes(UTF_8), "k000020".getBytes(UTF_8)));
    return new Documents(store.create(PATH, IdType.STRING, FIELDS, options).orElseThrow(), FIELDS);
  }

  @Test
  void aTableStartsWithTheGivenRegionsAndEachIsLoadedOnce() throws IOException {
    Documents table = createSplit();
    int loads = RegionTripwire.LOADS.get();
    table.upsert(docs(0, 30, 1));

    List<Split> splits = table.table().planSplits(0, Filter.ALL, 1L << 40);
    assertThat(splits).hasSize(3);
    assertThat(table.read(splits.subList(1, 2), Projection.ALL)).isEqualTo(docs(10, 20, 1));
    assertThat(RegionTripwire.LOADS).hasValue(loads + 3);
  }

  @Test
  void aCommitOutlivesTheServerThatItLoadsInto() throws IOException {
    Documents table = createSplit();
    table.upsert(docs(0, 40, 0));
    WriteId write = table.begin();
    List<StagedPart> parts =
        List.of(table.stage(write, docs(5, 25, 1)), table.stage(write, docs(25, 35, 1)));
    int loads = RegionTripwire.LOADS.get();
    AtomicBoolean killed = new AtomicBoolean();
    MiniHBaseCluster cluster = HBaseTestCluster.shared().getMiniHBaseCluster();
    RegionTripwire.action =
        region -> {
          if (RegionTripwire.LOADS.get() >= loads + 2 && killed.compareAndSet(false, true)) {
            cluster.killRegionServer(region.getServerName());
          }
        };

    table.table().commit(write, parts, CommitMode.OVERWRITE);

    cluster.startRegionServer();
    assertThat(killed).isTrue();
    assertThat(table.readAll()).isEqualTo(docs(5, 35, 1));
  }

  @Test
  void filesThatASplitHasOutgrownSurviveAFailedLoad() throws Exception {
    conf.set("ojai.commit.lease", "100ms");
    Documents table = create(PATH);
    table.upsert(docs(0, 30, 0));
    WriteId write = table.begin();
    List<StagedPart> parts = List.of(table.stage(write, docs(0, 30, 1)));
    byte[] region = HBaseTestCluster.shared().getAdmin().getRegions(name).get(0).getRegionName();
    HBaseTestCluster.shared().getAdmin().splitRegionAsync(region, "k000015".getBytes(UTF_8)).get();
    int loads = RegionTripwire.LOADS.get();
    RegionTripwire.action =
        any -> {
          if (RegionTripwire.LOADS.get() > loads) {
            throw new AccessDeniedException("The test broke the server.");
          }
        };

    assertThatThrownBy(() -> table.table().commit(write, parts, CommitMode.UPSERT))
        .isInstanceOf(UnfinishedCommitException.class);
    heal();

    assertThat(table.readAll()).isEqualTo(docs(0, 30, 1));
  }

  @Test
  void aWriteThatReadNoticesALoadThatBeganBeforeIt() throws IOException {
    Documents table = create(PATH);
    WriteId slow = table.begin();
    StagedPart late = table.stage(slow, List.of(doc("a", 1)));
    table.upsert(List.of(doc("b", 0)));
    table.upsert(List.of(doc("b", 1)));
    WriteId update = table.begin().havingRead();
    table.table().commit(slow, List.of(late), CommitMode.UPSERT);

    assertThatThrownBy(
            () ->
                table
                    .table()
                    .commit(
                        update,
                        List.of(table.stage(update, List.of(doc("a", 2)))),
                        CommitMode.UPSERT))
        .hasMessageContaining("changed the document \"a\"");
    table
        .table()
        .commit(update, List.of(table.stage(update, List.of(doc("b", 2)))), CommitMode.UPSERT);
    assertThat(table.readAll()).containsExactly(doc("a", 1), doc("b", 2));
  }

  @Test
  void aStagedFileThatIsGoneFailsTheWriteWhole() throws IOException {
    Documents table = create(PATH);
    WriteId write = table.begin();
    StagedPart part = table.stage(write, docs(0, 3, 1));
    table.table().discard(write);

    assertThatThrownBy(() -> table.table().commit(write, List.of(part), CommitMode.UPSERT))
        .hasMessageContaining("is gone");
    assertThat(table.readAll()).isEmpty();
  }

  @Test
  void filesThatTheServerWillNotLoadAreSentAsPuts() throws IOException {
    Documents table = create(PATH);
    AtomicInteger loads = new AtomicInteger(RegionTripwire.LOADS.get());
    RegionTripwire.action =
        region -> {
          if (loads.getAndSet(RegionTripwire.LOADS.get()) != RegionTripwire.LOADS.get()) {
            throw new AccessDeniedException("Not this user.");
          }
        };

    table.upsert(docs(0, 3, 1));

    assertThat(table.readAll()).isEqualTo(docs(0, 3, 1));
  }
}
