package io.hiveojai.store.files;

import io.hiveojai.store.TablePath;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.UUID;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;

/**
 * The folder of one table path. Each table that ever has the path keeps its files in a sub-folder
 * named by its UUID, and a pointer says which one exists now. So a late task or commit of a dropped
 * table cannot touch its successor, on any file system and without a lock.
 */
final class TableFolder {
  /** Starts the store's own names. No escaped step of a path holds it. */
  private static final String OWN = "@";

  private static final String POINTER = OWN + "current";
  private static final String POINTER_FILE = "uuid";
  private static final int LONGEST_FILE_NAME = 255;

  private final Volume volume;
  private final FileIO io;
  private final TablePath path;
  private final Path folder;

  TableFolder(Volume volume, TablePath path) throws IOException {
    this.volume = volume;
    this.path = path;
    io = volume.io();
    Path descent = volume.root();
    for (String segment : path.segments()) {
      descent = new Path(descent, escape(segment));
    }
    folder = descent;
  }

  Volume volume() {
    return volume;
  }

  /** The root of the Paimon table. */
  Path filesOf(UUID uuid) {
    return new Path(folder, OWN + uuid);
  }

  Optional<UUID> current() throws IOException {
    Path file = new Path(new Path(folder, POINTER), POINTER_FILE);
    try {
      return Optional.of(UUID.fromString(io.readFileUtf8(file).trim()));
    } catch (FileNotFoundException e) {
      // Java reports a file that may not be read in the same way.
      if (String.valueOf(e.getMessage()).contains("Permission denied")) {
        throw e;
      }
      return Optional.empty();
    }
  }

  boolean isCurrent(UUID uuid) throws IOException {
    return current().equals(Optional.of(uuid));
  }

  /** Errs towards no: a table that has its schema is left alone, whatever the pointer says. */
  boolean wasDropped(UUID uuid) throws IOException {
    return !isCurrent(uuid) && !io.exists(new Path(filesOf(uuid), "schema/schema-0"));
  }

  /** Points at the table, unless the path has one. Renaming onto a full folder fails everywhere. */
  boolean claim(UUID uuid) throws IOException {
    Path draft = new Path(folder, OWN + "new-" + uuid);
    Path pointer = new Path(folder, POINTER);
    io.writeFile(new Path(draft, POINTER_FILE), uuid.toString(), false);
    io.rename(draft, pointer);
    if (isCurrent(uuid)) {
      return true;
    }
    // The loser's draft was left alone or, by HDFS's rule, moved into the winner's pointer.
    io.delete(draft, true);
    io.delete(new Path(pointer, draft.getName()), true);
    return false;
  }

  /** Drops the current table in one atomic step; its files remain to be deleted. */
  void release(UUID uuid) throws IOException {
    io.mkdirs(filesOf(uuid));
    if (!io.rename(new Path(folder, POINTER), new Path(filesOf(uuid), "dropped"))
        && isCurrent(uuid)) {
      throw new IOException("Cannot drop " + this + ": its folder may not be changed.");
    }
  }

  void deleteFiles(UUID uuid) throws IOException {
    if (!io.delete(filesOf(uuid), true) && io.exists(filesOf(uuid))) {
      throw new IOException("Cannot delete the files of " + this + " in " + filesOf(uuid) + ".");
    }
  }

  private String escape(String segment) throws IOException {
    StringBuilder name = new StringBuilder();
    for (byte b : segment.getBytes(StandardCharsets.UTF_8)) {
      if (b > 0 && (Character.isLetterOrDigit(b) || b == '_' || b == '-' || b == '.')) {
        name.append((char) b);
      } else {
        name.append(String.format("~%02X", b));
      }
    }
    if (name.length() > LONGEST_FILE_NAME) {
      throw new IOException(
          "Cannot use the path " + path + ": one of its steps is too long for a file name.");
    }
    return name.toString();
  }

  @Override
  public String toString() {
    return "the document table " + path + " in " + volume.root();
  }
}
