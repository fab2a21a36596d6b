package io.hiveojai.store.hbase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.Documents;
import io.hiveojai.store.ServerContract;
import io.hiveojai.store.TableDisabledException;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.commit.UnfinishedCommitException;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.provider.Stores;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.TableName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The contract on a namespace of its own. */
abstract class HBaseContract extends ServerContract {
  final String namespace = HBaseTestCluster.newNamespace();
  final TableName name = TableName.valueOf(namespace, "ojai.apps.users");

  @Override
  protected DocumentStore newEmptyStore() throws IOException {
    return Stores.open(HBaseTestCluster.configure(conf, namespace), conf);
  }

  @Override
  protected int seeds() {
    return 2;
  }

  @Override
  protected List<StagedPart> compact(Documents table, WriteId write, long splitBytes)
      throws IOException {
    HBaseTestCluster.compact(namespace);
    return List.of();
  }

  @Override
  protected void failFrom(int call) {
    RegionTripwire.failFrom(call);
  }

  @Override
  @AfterEach
  protected void heal() {
    RegionTripwire.reset();
  }

  @Override
  protected long staged() throws IOException {
    FileSystem hdfs = HBaseTestCluster.shared().getTestFileSystem();
    Path folder = new Path("/" + namespace);
    return hdfs.exists(folder) ? hdfs.getContentSummary(folder).getFileCount() : 0;
  }

  @Override
  protected String uriAt(int port) {
    return "hbase://127.0.0.1:" + port;
  }

  @Test
  void aCopyThatWasCutShortIsKnownAsTheLastWriteUntilAnotherComes(@TempDir File folder)
      throws IOException {
    Documents source =
        new Documents(
            Stores.open("file:" + folder, conf)
                .create(PATH, IdType.STRING, FIELDS, TableOptions.DEFAULT)
                .orElseThrow(),
            FIELDS);
    source.upsert(docs(0, 3, 1));
    Documents table = create(PATH);
    UUID write = UUID.randomUUID();
    Throwable failure = null;
    for (int step = 1; !(failure instanceof UnfinishedCommitException); step++) {
      assertThat(table.table().isLastWrittenBy(write)).isFalse();
      failure = failAt(step, () -> table.table().overwriteWith(source.table(), 1, write));
    }

    assertThat(table.table().isLastWrittenBy(write)).isTrue();
    table.upsert(docs(0, 3, 1));
    assertThat(table.table().isLastWrittenBy(write)).isFalse();
  }

  @Test
  void aTableThatAKilledDropLeftDisabledIsToldApartAndCanBeDropped() throws IOException {
    UUID uuid = create(PATH).table().uuid();
    HBaseTestCluster.shared().getAdmin().disableTable(name);

    assertThatThrownBy(() -> store.open(PATH))
        .isInstanceOf(TableDisabledException.class)
        .hasMessageContaining("is disabled. Enable it, or drop it.");
    store.drop(PATH, UUID.randomUUID());
    assertThat(HBaseTestCluster.shared().getAdmin().tableExists(name)).isTrue();
    store.drop(PATH, uuid);
    assertThat(store.open(PATH)).isEmpty();
  }
}
