package io.hiveojai.driver.foreign;

import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.provider.DocumentStoreProvider;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** Opens a store through an OJAI driver. It must load without OJAI, so it imports none of it. */
public final class ForeignStoreProvider implements DocumentStoreProvider {
  @Override
  public boolean handles(String uri, Configuration conf) {
    return uri.startsWith("ojai:");
  }

  @Override
  public DocumentStore open(String uri, Configuration conf) throws IOException {
    try {
      Class.forName(
          "org.ojai.store.DriverManager", false, ForeignStoreProvider.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IOException(
          "Cannot open a store whose URI starts with \"ojai:\": add OJAI's JAR and the driver's in"
              + " the same way as hive-ojai.jar.",
          e);
    }
    return new ForeignStore(uri, conf);
  }
}
