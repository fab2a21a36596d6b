package io.hiveojai.store.hbase;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseTestingUtility;
import org.apache.hadoop.hdfs.server.namenode.EditLogFileOutputStream;
import org.jspecify.annotations.Nullable;

/** Starts on first use. */
final class Cluster {
  private static final AtomicInteger STORES = new AtomicInteger();
  private static @Nullable HBaseTestingUtility shared;

  private Cluster() {}

  static synchronized HBaseTestingUtility shared() throws IOException {
    if (shared == null) {
      HBaseTestingUtility hbase = onLoopback();
      hbase.getConfiguration().set("hbase.coprocessor.region.classes", Tripwire.class.getName());
      try {
        hbase.startMiniCluster(2);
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
    EditLogFileOutputStream.setShouldSkipFsyncForTesting(true);
    return hbase;
  }

  static String newNamespace() {
    return "n" + STORES.incrementAndGet();
  }

  static String uriOf(HBaseTestingUtility hbase) {
    return "hbase://127.0.0.1:" + hbase.getZkCluster().getClientPort();
  }
}
