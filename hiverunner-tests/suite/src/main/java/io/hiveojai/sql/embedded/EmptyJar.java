package io.hiveojai.sql.embedded;

import io.hiveojai.sql.SetUp;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** What Hive ships to local tasks in place of its own JARs and the plug-in. */
final class EmptyJar {
  static final File FILE = write(SetUp.home().resolve("empty.jar"));

  private EmptyJar() {}

  static boolean standsInFor(File file) {
    return file.getName().endsWith(".jar")
        && !file.toPath().startsWith(SetUp.home())
        && file.isFile();
  }

  private static File write(Path path) {
    try {
      new JarOutputStream(Files.newOutputStream(path), new Manifest()).close();
      return path.toFile();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write " + path, e);
    }
  }
}
