package io.hiveojai.hive.recovery;

import io.hiveojai.compat.Metastore;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One user's open intents, as files in a private folder of the warehouse. The folder is private
 * because an intent makes that user's later statements delete documents.
 *
 * <p>A file is named {@code ID[.UUID][.taken]}. ID is the intent's. UUID is added once a CREATE has
 * made its document table, and {@code .taken} once another statement has taken the intent over.
 * Each change is one rename. On an object store that is a copy and a deletion, so two changes that
 * race can leave two files, and the intent then counts as taken over.
 *
 * <p>Other users can test whether a name exists in the folder, and no more. That lets one user see
 * another's open DROP, and withdraw it with an empty file {@code withdrawn-ID} in their own folder.
 */
final class DdlJournal {
  private static final Logger LOG = LoggerFactory.getLogger(DdlJournal.class);
  private static final String FOLDER = ".hive-ojai-";
  private static final String WITHDRAWN = "withdrawn-";
  private static final String TAKEN = ".taken";

  private final FileSystem fs;
  private final String user;
  private final String warehouse;
  private final Path folder;

  DdlJournal(Configuration conf) throws IOException {
    Path named = Metastore.warehouse(conf);
    fs = named.getFileSystem(conf);
    user = UserGroupInformation.getCurrentUser().getShortUserName();
    warehouse = fs.makeQualified(named) + "/";
    folder = new Path(warehouse, FOLDER + user.replaceAll("[^\\w.-]", "_"));
  }

  void add(DdlIntent intent) throws IOException {
    makeFolder();
    Path file = new Path(folder, intent.id.toString());
    try (FSDataOutputStream out = FileSystem.create(fs, file, new FsPermission((short) 0600))) {
      out.writeUTF(warehouse);
      intent.write(out);
    }
  }

  /** Withdraws the open DROPs that other users have for the same documents. */
  void withdrawFromOthers(DdlIntent drop) throws IOException {
    if (othersHave(drop.id.toString())) {
      makeFolder();
      fs.create(new Path(folder, WITHDRAWN + drop.id)).close();
    }
  }

  boolean isWithdrawn(DdlIntent intent) throws IOException {
    return intent.kind != DdlIntent.Kind.CREATE && othersHave(WITHDRAWN + intent.id);
  }

  private boolean othersHave(String name) throws IOException {
    for (FileStatus other :
        fs.listStatus(folder.getParent(), path -> path.getName().startsWith(FOLDER))) {
      try {
        if (!other.getPath().getName().equals(folder.getName())
            && fs.exists(new Path(other.getPath(), name))) {
          return true;
        }
      } catch (AccessControlException e) {
        LOG.warn("Cannot look into {}, which should have the mode 711.", other.getPath(), e);
      }
    }
    return false;
  }

  private void makeFolder() throws IOException {
    if (!fs.exists(folder)) {
      FileSystem.mkdirs(fs, folder, new FsPermission((short) 0711));
    }
  }

  /** Adds the document table to the name of a CREATE's intent, unless that was taken over. */
  void noteTable(DdlIntent intent, UUID table) throws IOException {
    Optional<Path> file = untaken(intent);
    if (file.isPresent()) {
      fs.rename(file.get(), file.get().suffix("." + table));
    }
  }

  /** Returns false if the intent is gone, or was taken over. */
  boolean remove(DdlIntent intent) throws IOException {
    Optional<Path> file = untaken(intent);
    return file.isPresent() && fs.delete(file.get(), false);
  }

  boolean holds(DdlIntent intent) throws IOException {
    return !filesOf(intent).isEmpty();
  }

  private Optional<Path> untaken(DdlIntent intent) throws IOException {
    List<Path> files = filesOf(intent);
    return files.stream().anyMatch(file -> file.getName().endsWith(TAKEN))
        ? Optional.empty()
        : files.stream().findAny();
  }

  private List<Path> filesOf(DdlIntent intent) throws IOException {
    return files().stream()
        .map(FileStatus::getPath)
        .filter(file -> file.getName().startsWith(intent.id.toString()))
        .collect(Collectors.toList());
  }

  List<Entry> entries() throws IOException {
    List<Entry> entries = new ArrayList<>();
    List<FileStatus> files = files();
    if (!files.isEmpty()
        && !"file".equals(fs.getUri().getScheme())
        && !fs.getFileStatus(folder).getOwner().equals(user)) {
      throw new IOException("Cannot trust " + folder + ": it does not belong to " + user + ".");
    }
    for (FileStatus file : files) {
      try (FSDataInputStream in = fs.open(file.getPath())) {
        String writtenIn = in.readUTF();
        DdlIntent intent = DdlIntent.read(in);
        // The warehouse may be a copy, whose intents must not touch the stores of the original. A
        // store inside it was copied too, so the intent is applied to that copy.
        if (intent.store.startsWith(writtenIn)) {
          String store = warehouse + intent.store.substring(writtenIn.length());
          entries.add(new Entry(file, intent.inStore(store)));
        } else if (writtenIn.equals(warehouse)) {
          entries.add(new Entry(file, intent));
        } else {
          fs.delete(file.getPath(), false);
        }
      } catch (IOException | IllegalArgumentException e) {
        // Either its statement has just ended and removed the file, or it never finished writing
        // the file and so changed nothing.
        LOG.debug("Cannot read {}.", file.getPath(), e);
      }
    }
    return entries;
  }

  private List<FileStatus> files() throws IOException {
    try {
      return Arrays.asList(fs.listStatus(folder, file -> !file.getName().startsWith(WITHDRAWN)));
    } catch (FileNotFoundException nothingWasBegun) {
      return Collections.emptyList();
    }
  }

  /** An intent as it was found in the journal. */
  final class Entry {
    final DdlIntent intent;
    private final long written;
    private Path file;

    private Entry(FileStatus status, DdlIntent intent) {
      this.intent = intent;
      written = status.getModificationTime();
      file = status.getPath();
    }

    Duration age() {
      return Duration.ofMillis(System.currentTimeMillis() - written);
    }

    /** The document table. Empty for a CREATE that had not noted it. */
    Optional<UUID> table() {
      if (intent.kind != DdlIntent.Kind.CREATE) {
        return Optional.of(intent.id);
      }
      String[] names = file.getName().replace(TAKEN, "").split("\\.", -1);
      return names.length > 1 ? Optional.of(UUID.fromString(names[1])) : Optional.empty();
    }

    /** Returns false if the intent's own statement, or a third one, was quicker. */
    boolean takeOver() throws IOException {
      if (!file.getName().endsWith(TAKEN)) {
        if (!fs.exists(file) || !fs.rename(file, file.suffix(TAKEN))) {
          return false;
        }
        file = file.suffix(TAKEN);
      }
      return true;
    }

    /** Resets the entry's age, so that not every statement waits for a store that is down. */
    void postpone() throws IOException {
      fs.setTimes(file, System.currentTimeMillis(), -1);
    }

    void remove() throws IOException {
      fs.delete(file, false);
    }
  }
}
