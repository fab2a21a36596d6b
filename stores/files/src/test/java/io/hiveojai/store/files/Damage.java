package io.hiveojai.store.files;

import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.files.fs.MetadataChecksum;
import io.hiveojai.store.files.fs.StoreFileSystem;
import io.hiveojai.store.files.fs.SyncingFileIO;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** What can happen to a file, and what tests need to let it happen. */
public enum Damage {
  FLIP,
  CUT,
  REMOVE;

  /** {@code bit} is the one to flip, or the first that a cut removes. */
  public void apply(Path file, long bit) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    int at = (int) (bit / Byte.SIZE);
    switch (this) {
      case FLIP -> {
        bytes[at] ^= (byte) (1 << (bit % Byte.SIZE));
        Files.write(file, bytes);
      }
      case CUT -> Files.write(file, Arrays.copyOf(bytes, at));
      default -> Files.delete(file);
    }
  }

  /** Changes a snapshot or a schema without damaging it: it gets a checksum that matches. */
  public static void editJson(Path file, UnaryOperator<String> edit) throws IOException {
    String json = "{" + Files.readString(file).substring(MetadataChecksum.addTo("{").length());
    Files.writeString(file, MetadataChecksum.addTo(edit.apply(json)));
  }

  public static Path copy(Path from, Path to) throws IOException {
    Files.createDirectories(to);
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.skip(1).toList()) {
        Files.copy(file, to.resolve(from.relativize(file)));
      }
    }
    return to;
  }

  /** The files whose names match, in the order of their paths. */
  public static List<Path> filesIn(Path folder, String names) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(file -> Files.isRegularFile(file) && file.getFileName().toString().matches(names))
          .sorted()
          .toList();
    }
  }

  public static DocumentStore storeAt(Path folder, SyncingFileIO disk) {
    return new FileDocumentStore(
        new StoreFileSystem(new org.apache.paimon.fs.Path("file:" + folder), disk),
        new Configuration(false));
  }

  /** A store that does not wait for the disk, for tests that make hundreds. */
  public static DocumentStore storeAt(Path folder) {
    return storeAt(folder, SyncingFileIO.temporary());
  }
}
