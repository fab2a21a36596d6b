package io.hiveojai.sql;

import io.hiveojai.sql.stores.HBaseServer;
import io.hiveojai.sql.stores.MongoServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kind of store that this JVM's tests run on. A server starts on first use. */
public enum Store {
  FILES,
  HBASE,
  MONGODB;

  private static @Nullable String server;

  public static Store ofThisJvm() {
    return valueOf(System.getProperty("harness.store", "files").toUpperCase(Locale.ROOT));
  }

  /** The JARs that a session adds. */
  public List<Path> jars() {
    String name = name().toLowerCase(Locale.ROOT);
    Path addOn =
        SetUp.pluginJar()
            .resolve("../../../stores/" + name + "/target/hive-ojai-" + name + ".jar")
            .normalize();
    return this == FILES
        ? Collections.singletonList(SetUp.pluginJar())
        : Arrays.asList(SetUp.pluginJar(), addOn);
  }

  /** An empty store with the name, or in the folder. */
  synchronized String newUri(String name, Path folder) throws IOException {
    if (this == FILES) {
      return folder.toUri().toString();
    }
    if (server == null) {
      Path home = SetUp.home().resolve("server");
      server =
          this == HBASE
              ? HBaseServer.forTests(home).uri() + "?namespace="
              : new MongoServer(home).uri() + "/";
    }
    return server + name;
  }
}
