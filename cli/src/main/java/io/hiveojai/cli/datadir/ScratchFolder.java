package io.hiveojai.cli.datadir;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * The folder for all temporary files of one run.
 *
 * @param path the name to give Hive: the folder, or a link to it
 */
record ScratchFolder(Path folder, Path path) implements AutoCloseable {
  private static final Pattern PLAIN = Pattern.compile("[\\w/.-]+");

  /** Also removes what a killed run left in the folder. */
  static ScratchFolder create(Path folder) throws IOException {
    delete(folder.toFile());
    Files.createDirectories(folder);
    if (PLAIN.matcher(folder.toString()).matches()) {
      return new ScratchFolder(folder, folder);
    }
    // Hive and Tez turn scratch paths into URIs and back without decoding them, and would work in
    // "my%20data" beside "my data".
    Path link = Path.of(System.getProperty("java.io.tmpdir"), "hive-ojai-" + UUID.randomUUID());
    return new ScratchFolder(folder, Files.createSymbolicLink(link, folder));
  }

  @Override
  public void close() {
    delete(path.toFile());
    delete(folder.toFile());
  }

  /** Does what it can, since Hive's threads may be deleting too; the next run takes the rest. */
  private static void delete(File file) {
    File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    if (children != null) {
      for (File child : children) {
        delete(child);
      }
    }
    file.delete();
  }
}
