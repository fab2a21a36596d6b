package io.hiveojai.store.hbase;

import io.hiveojai.store.DocumentStore;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.crypto.spec.SecretKeySpec;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseTestingUtility;
import org.apache.hadoop.hbase.StartMiniClusterOption;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hdfs.server.namenode.EditLogFileOutputStream;
import org.jspecify.annotations.Nullable;

/** Starts on first use. */
final class HBaseTestCluster {
  private static final AtomicInteger STORES = new AtomicInteger();
  private static final File KEY_STORE = new File("target/master.jceks").getAbsoluteFile();
  private static @Nullable HBaseTestingUtility shared;

  private HBaseTestCluster() {}

  static synchronized HBaseTestingUtility shared() throws IOException {
    if (shared == null) {
      HBaseTestingUtility hbase = onLoopback();
      hbase
          .getConfiguration()
          .set("hbase.coprocessor.region.classes", RegionTripwire.class.getName());
      try {
        writeMasterKey();
        addMasterKey(hbase.getConfiguration());
        hbase.startMiniCluster(
            StartMiniClusterOption.builder().numRegionServers(2).numDataNodes(1).build());
      } catch (Exception e) {
        throw new IOException(e);
      }
      shared = hbase;
    }
    return shared;
  }

  static HBaseTestingUtility onLoopback() {
    HBaseTestingUtility hbase = new HBaseTestingUtility();
    Configuration conf = hbase.getConfiguration();
    for (String server : List.of("hbase.master", "hbase.regionserver")) {
      conf.set(server + ".ipc.address", "127.0.0.1");
      conf.setInt(server + ".info.port", -1);
    }
    conf.set("hbase.master.hostname", "localhost");
    conf.set("hbase.unsafe.regionserver.hostname", "localhost");
    conf.set("hbase.wal.provider", "filesystem");
    conf.setInt("hbase.procedure.remote.dispatcher.delay.msec", 1);
    conf.setBoolean("hbase.hregion.memstore.mslab.enabled", false);
    conf.setInt("hbase.regionserver.msginterval", 100);
    conf.setInt("hbase.master.wait.on.regionservers.interval", 100);
    conf.setInt("hbase.client.pause", 20);
    conf.setInt("hbase.regionserver.handler.count", 5);
    conf.setInt("hbase.regionserver.metahandler.count", 5);
    conf.setInt("hbase.netty.worker.count", 2);
    conf.setInt("dfs.replication", 1);
    EditLogFileOutputStream.setShouldSkipFsyncForTesting(true);
    return hbase;
  }

  private static void writeMasterKey() throws IOException, GeneralSecurityException {
    char[] password = "test".toCharArray();
    KeyStore keys = KeyStore.getInstance("JCEKS");
    keys.load(null, password);
    keys.setKeyEntry("hbase", new SecretKeySpec(new byte[16], "AES"), password, null);
    try (OutputStream out = new FileOutputStream(KEY_STORE)) {
      keys.store(out, password);
    }
  }

  static void addMasterKey(Configuration conf) {
    conf.set("hbase.crypto.keyprovider.parameters", "jceks://" + KEY_STORE + "?password=test");
    conf.set("hbase.crypto.master.key.name", "hbase");
  }

  /** Sets up a client of the shared cluster, and returns the URI of its store. */
  static String configure(Configuration conf, String namespace) throws IOException {
    conf.set("fs.defaultFS", shared().getConfiguration().get("fs.defaultFS"));
    conf.set(DocumentStore.SCRATCH, "/tmp");
    conf.set("ojai.hbase.staging", "/" + namespace);
    conf.setInt("hbase.client.pause", 20);
    conf.setInt("hbase.client.retries.number", 40);
    return uriOf(shared()) + "?namespace=" + namespace;
  }

  static void compact(String namespace) throws IOException {
    for (TableName each : shared().getAdmin().listTableNamesByNamespace(namespace)) {
      shared().flush(each);
      shared().compact(each, true);
    }
  }

  static String newNamespace() {
    return "n" + STORES.incrementAndGet();
  }

  static String uriOf(HBaseTestingUtility hbase) {
    return "hbase://127.0.0.1:" + hbase.getZkCluster().getClientPort();
  }
}
