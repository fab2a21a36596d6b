package io.hiveojai.store;

import java.io.IOException;
import java.time.Duration;
import org.apache.hadoop.conf.Configuration;

/**
 * A store in a JAR of its own. All of that JAR lies under {@code io/hiveojai/add-on/SCHEME/}, where
 * only its own class loader looks, so it neither sees nor disturbs Hive's copy of a library.
 */
public interface AddOn {
  DocumentStore open(String uri, Configuration conf) throws IOException;

  /** Called every few seconds. Returns whether any connection is still open. */
  boolean closeUnusedFor(Duration time);

  /** Ends the library's own threads, once the session that added the JAR is over. */
  void stop() throws ReflectiveOperationException;
}
