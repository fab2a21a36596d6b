package io.hiveojai.store.hbase;

import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.hbase.connection.HBaseAddress;
import io.hiveojai.store.hbase.connection.HBaseConnector;
import io.hiveojai.store.provider.AddOn;
import io.hiveojai.store.server.ConnectionPool;
import java.io.IOException;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.ipc.AbstractRpcClient;
import org.apache.hbase.thirdparty.io.netty.util.Timer;

/** Opens stores whose URI starts with {@code hbase://}. */
public final class HBaseAddOn implements AddOn {
  private final ConnectionPool<Connection> connections = new ConnectionPool<>();

  @Override
  public DocumentStore open(String uri, Configuration conf) throws IOException {
    return new HBaseStore(new HBaseConnector(new HBaseAddress(uri, conf), conf, connections), conf);
  }

  @Override
  public boolean closeUnusedFor(Duration time) {
    return connections.closeUnusedFor(time);
  }

  /**
   * Ends the threads that HBase's client keeps in static fields. It has no call for that, and they
   * would keep the add-on's class loader alive.
   */
  @Override
  public void stop() throws ReflectiveOperationException {
    Class<?> netty = Class.forName("org.apache.hadoop.hbase.ipc.NettyRpcConnection");
    ((Timer) valueOf(AbstractRpcClient.class, "WHEEL_TIMER")).stop();
    ((ExecutorService) valueOf(AbstractRpcClient.class, "IDLE_CONN_SWEEPER")).shutdownNow();
    ((ExecutorService) valueOf(netty, "RELOGIN_EXECUTOR")).shutdownNow();
  }

  private static Object valueOf(Class<?> owner, String constant)
      throws ReflectiveOperationException {
    Field field = owner.getDeclaredField(constant);
    field.setAccessible(true);
    return field.get(null);
  }
}
