package io.hiveojai.sql;

import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Locale;

/** What the build tells this JVM. */
public final class SetUp {
  private SetUp() {}

  public static Engine engine() {
    return Engine.valueOf(property("harness.engine").toUpperCase(Locale.ROOT));
  }

  /** The folder for all of this JVM's files. */
  public static Path home() {
    return Paths.get(property("harness.home"));
  }

  public static Path pluginJar() {
    return Paths.get(property("harness.plugin"));
  }

  /** Whether Hive itself has the plug-in, as from its auxlib folder. */
  public static boolean isAuxlib() {
    return SetUp.class.getResource("/io/hiveojai/DocumentStorageHandler.class") != null;
  }

  private static String property(String name) {
    String value = System.getProperty(name);
    if (value == null) {
      throw new IllegalStateException(
          "Cannot start Hive without -D" + name + ". Use 'mvn verify' or hiverunner-tests/run.");
    }
    return value;
  }
}
