package io.hiveojai.benchmarks.tables;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;

/** The folders of tables that one run writes and later runs may query. */
public final class KeptFolders {
  private KeptFolders() {}

  /** Replaces whatever the target held. */
  public static void copy(Path from, Path to) throws IOException {
    require(from);
    FileUtil.fullyDelete(to.toFile());
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.toList()) {
        Files.copy(file, to.resolve(from.relativize(file)));
      }
    }
  }

  public static void require(Path folder) {
    if (!Files.exists(folder)) {
      throw new IllegalStateException(
          "Cannot find " + folder + ". Run the part that writes it: 'load', 'upsert' or 'import'.");
    }
  }
}
