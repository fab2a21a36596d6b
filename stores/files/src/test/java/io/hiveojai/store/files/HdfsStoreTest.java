package io.hiveojai.store.files;

import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.StoreContract;
import java.io.File;
import java.io.IOException;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

class HdfsStoreTest extends StoreContract {
  private static MiniDFSCluster cluster;

  @BeforeAll
  static void startHdfs(@TempDir File folder) throws IOException {
    Configuration conf = new Configuration();
    // Closing a file waits this long whenever the data node has not yet reported its block.
    conf.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 5);
    conf.setInt("dfs.client.block.write.locateFollowingBlock.retries", 12);
    cluster = new MiniDFSCluster.Builder(conf, folder).build();
  }

  @AfterAll
  static void stopHdfs() {
    cluster.close();
  }

  @Override
  protected DocumentStore newEmptyStore() throws IOException {
    return DocumentStore.at("/stores/" + UUID.randomUUID(), cluster.getConfiguration(0));
  }

  @Override
  protected int seeds() {
    return 2;
  }
}
