package io.hiveojai.store.mongodb;

import com.mongodb.client.MongoClient;
import com.mongodb.internal.connection.PowerOfTwoBufferPool;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.mongodb.connection.MongoAddress;
import io.hiveojai.store.provider.AddOn;
import io.hiveojai.store.server.ConnectionPool;
import java.io.IOException;
import java.lang.reflect.Method;
import java.time.Duration;
import org.apache.hadoop.conf.Configuration;

/** Opens stores whose URI starts with {@code mongodb://} or {@code mongodb+srv://}. */
public final class MongoAddOn implements AddOn {
  private final ConnectionPool<MongoClient> clients = new ConnectionPool<>();

  @Override
  public DocumentStore open(String uri, Configuration conf) throws IOException {
    return new MongoStore(new MongoAddress(uri, conf), clients, conf);
  }

  @Override
  public boolean closeUnusedFor(Duration time) {
    return clients.closeUnusedFor(time);
  }

  /**
   * Ends the driver's buffer-pruning thread, which would keep the class loader alive. The driver
   * has no public call for that.
   */
  @Override
  public void stop() throws ReflectiveOperationException {
    Method stop = PowerOfTwoBufferPool.class.getDeclaredMethod("disablePruning");
    stop.setAccessible(true);
    stop.invoke(PowerOfTwoBufferPool.DEFAULT);
  }
}
