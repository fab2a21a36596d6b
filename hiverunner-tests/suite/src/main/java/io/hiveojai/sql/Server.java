package io.hiveojai.sql;

import java.nio.file.Path;

/**
 * A running Hive. An adapter names one for {@link java.util.ServiceLoader}; making it starts it.
 */
public interface Server {
  int majorVersion();

  Path warehouse();

  /** Opens a session that has added the plug-in JAR. */
  Session connect();
}
