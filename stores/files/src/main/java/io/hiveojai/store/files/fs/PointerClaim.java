package io.hiveojai.store.files.fs;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;

/** The attempts of one CREATE to point a path at its table. Of racing claims, one wins. */
final class PointerClaim {
  /** Any entry of the pointer that has this length is a veto, and names no table. */
  static final byte[] VETO = "vetoed by a racing create".getBytes(StandardCharsets.US_ASCII);

  private static final int ATTEMPTS = 10;
  private static final int FIRST_PAUSE_MILLIS = 50;

  private final TableFolder folder;
  private final StoreFileSystem fs;
  private final FileIO io;
  private final UUID uuid;
  private final Path draft;

  PointerClaim(TableFolder folder, UUID uuid) {
    this.folder = folder;
    this.uuid = uuid;
    fs = folder.fs();
    io = fs.io();
    draft = folder.draftOf(uuid);
  }

  /** Returns false if another table has the path. */
  boolean run() throws IOException {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      if (fs.isObjectStore()) {
        vetoRivalsAndEnter(attempt);
      } else {
        renameDraft();
      }
      Optional<UUID> winner = folder.readPointer();
      if (winner.isPresent()) {
        return winner.get().equals(uuid);
      }
    }
    throw new FileTableException(
        "Cannot create " + folder + ": " + folder.pointer() + " cannot be replaced.");
  }

  /** Renames a folder to the pointer, which no file system does if the pointer has an entry. */
  private void renameDraft() throws IOException {
    io.writeFile(new Path(draft, folder.entryOf(uuid).getName()), "", true);
    folder.deleteEmptyPointer();
    io.rename(draft, folder.pointer());
    // If the pointer existed, the draft has stayed where it was, or HDFS has moved it inside.
    io.delete(draft, true);
    io.delete(new Path(folder.pointer(), draft.getName()), true);
  }

  /**
   * An object store renames no folder. One pointer file with a fixed name would not do either, as a
   * slow drop could delete that of the next table. So each claim announces itself, and then takes
   * the names of its rivals' entries with vetoes. Of two claims at least one sees the other, and
   * either stops it or finds its entry.
   */
  private void vetoRivalsAndEnter(int attempt) throws IOException {
    pause(attempt);
    io.writeFile(draft, "", true);
    for (UUID rival : folder.claiming()) {
      if (!rival.equals(uuid)) {
        veto(rival);
      }
    }
    Path entry = folder.entryOf(uuid);
    boolean won = !folder.readPointer().isPresent() && fs.createIfAbsent(entry, new byte[0]);
    io.deleteQuietly(draft);
    if (!won && !folder.hasEntry(uuid)) {
      io.deleteQuietly(entry);
    }
  }

  private void veto(UUID rival) throws IOException {
    fs.createIfAbsent(folder.entryOf(rival), VETO);
  }

  static boolean isVeto(long entryLength) {
    return entryLength == VETO.length;
  }

  /** Two claims can veto each other, so each tries again after a time of its own. */
  private void pause(int attempt) throws IOException {
    try {
      Thread.sleep(
          attempt == 0 ? 0 : ThreadLocalRandom.current().nextInt(FIRST_PAUSE_MILLIS << attempt));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Cannot create " + folder + ": interrupted.");
    }
  }
}
