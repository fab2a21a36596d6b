package io.hiveojai.store.provider;

import io.hiveojai.store.DocumentStore;
import java.io.IOException;
import java.time.Duration;
import org.apache.hadoop.conf.Configuration;

/**
 * A store that ships in a JAR of its own. All classes of that JAR lie under {@code
 * io/hiveojai/add-on/SCHEME/}, where only the add-on's own class loader looks. So the add-on can
 * bring another version of a library that Hive has too, such as HBase's client.
 */
public interface AddOn {
  DocumentStore open(String uri, Configuration conf) throws IOException;

  /** Called every few seconds. Returns whether any connection is still open. */
  boolean closeUnusedFor(Duration time);

  /** Ends the library's own threads, once the session that added the JAR is over. */
  void stop() throws ReflectiveOperationException;
}
