package io.hiveojai.store.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.Documents;
import io.hiveojai.store.HistoryContract;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.provider.Stores;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.metrics2.lib.MutableCounterLong;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HdfsStoreTest extends HistoryContract {
  private static MiniDFSCluster cluster;

  @BeforeAll
  static void startHdfs(@TempDir File folder) throws IOException {
    cluster = new MiniDFSCluster.Builder(quickClient(), folder).build();
  }

  static Configuration quickClient() {
    Configuration conf = new Configuration();
    // Closing a file waits this long whenever the data node has not yet reported its block.
    conf.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 5);
    conf.setInt("dfs.client.block.write.locateFollowingBlock.retries", 12);
    conf.setInt("dfs.replication", 1);
    return conf;
  }

  @AfterAll
  static void stopHdfs() {
    cluster.close();
  }

  @Override
  protected DocumentStore newEmptyStore() throws IOException {
    return Stores.open("/stores/" + UUID.randomUUID(), cluster.getConfiguration(0));
  }

  @Override
  protected int seeds() {
    return 2;
  }

  @Nested
  @Tag("full")
  class Faults extends FaultContract {
    @Override
    int stride() {
      return 1;
    }

    @Override
    String newFolder() {
      return cluster.getURI() + "/faults/" + UUID.randomUUID();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "1777, , 1777, 755, 644",
    "1777, user:x:r-x, 1777, 755, 644",
    "770, , 770, 770, 660",
    "750, , 750, 750, 640",
    "750, user:x:rwx, 750, 750, 640",
    "700, , 700, 700, 600"
  })
  void aTableIsAsOpenAsItsWarehouse(
      String warehouse, String acl, String shared, String folders, String files)
      throws IOException {
    FileSystem hdfs = cluster.getFileSystem();
    Path root = new Path("/warehouse-" + UUID.randomUUID());
    hdfs.mkdirs(root);
    hdfs.setPermission(root, new FsPermission(warehouse));
    if (acl != null) {
      hdfs.modifyAclEntries(root, AclEntry.parseAclSpec(acl, true));
    }
    store = Stores.open(root + "/store", cluster.getConfiguration(0));

    create(PATH).upsert(List.of(doc("a", 1)));

    List<FileStatus> made = new ArrayList<>(List.of(hdfs.listStatus(root)));
    for (int i = 0; i < made.size(); i++) {
      FileStatus status = made.get(i);
      String ofFolder = status.getPath().toString().contains("@") ? folders : shared;
      assertThat(status.getPermission())
          .as(status.getPath().toString())
          .isEqualTo(new FsPermission(status.isFile() ? files : ofFolder));
      if (status.isDirectory()) {
        made.addAll(List.of(hdfs.listStatus(status.getPath())));
      }
    }
    assertThat(made)
        .map(status -> status.getPath().getName().replaceFirst("-.*", ""))
        .contains("@current", "schema", "backup", "bucket", "data", "snapshot", "LATEST");
  }

  @Test
  void dataNodesSyncEveryFileOfACommit() throws Exception {
    Documents table = create(PATH);

    long before = fsyncs();

    table.upsert(List.of(doc("a", 1)));

    // The data file, the snapshot, and the two hints.
    assertThat(fsyncs() - before).isGreaterThanOrEqualTo(4);
  }

  private static long fsyncs() throws ReflectiveOperationException {
    Object metrics = cluster.getDataNodes().get(0).getMetrics();
    Field count = metrics.getClass().getDeclaredField("fsyncCount");
    count.setAccessible(true);
    return ((MutableCounterLong) count.get(metrics)).value();
  }

  @Test
  void nestedStoresGiveOneTableOneName() throws IOException {
    Configuration conf = cluster.getConfiguration(0);

    assertThat(Stores.open("/a/x/..//b/", conf).uriOf(TablePath.parse("/c d")))
        .isEqualTo(Stores.open("/a", conf).uriOf(TablePath.parse("/b/c d/")))
        .hasToString(cluster.getURI() + "/a/b/c~20d");
    assertThat(Stores.open("file:/a", conf).uriOf(PATH)).hasToString("file:///a/apps/users");
  }
}
