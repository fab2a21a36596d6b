package io.hiveojai.store.files.fs;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;

/** The attempts of one CREATE to point a path at its table. Of racing claims, one wins. */
final class PointerClaim {
  /** Any entry of the pointer that has this length is a veto, and names no table. */
  static final byte[] VETO = "vetoed by a racing create".getBytes(StandardCharsets.US_ASCII);

  private static final int ATTEMPTS = 10;
  private static final int PATIENT_ATTEMPTS = 4;
  private static final int FIRST_PAUSE_MILLIS = 50;
  private static final int LONGEST_PAUSE_MILLIS = 2000;

  private final TableFolder folder;
  private final StoreFileSystem fs;
  private final FileIO io;
  private final UUID uuid;
  private final Path draft;

  /** The announcements of others that the last attempt saw. */
  private final Set<Path> rivalNotices = new HashSet<>();

  /** If so, this claim can only wait to see the winner. */
  private boolean vetoed;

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
        pause(attempt);
        if (!vetoed) {
          announceAndEnter(attempt);
        }
      } else {
        renameDraft();
      }
      Optional<UUID> winner = folder.readPointer();
      if (winner.isPresent()) {
        return winner.get().equals(uuid);
      }
    }
    String reason =
        fs.isObjectStore()
            ? "another CREATE of the same path was in the way. Try again."
            : folder.pointer() + " cannot be replaced.";
    throw new FileTableException("Cannot create " + folder + ": " + reason);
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
   * slow drop could delete that of the next table. So each claim announces itself, and makes its
   * entry only if it then sees no rival. Of two claims at least one sees the other, and steps back.
   *
   * <p>A rival that does not go away may have been killed, or may only be slow. A veto takes the
   * name of its entry, which stops it in either case.
   */
  private void announceAndEnter(int attempt) throws IOException {
    // A request can arrive late. So no name is used twice, and a veto is never taken back.
    Path notice = new Path(draft.getParent(), draft.getName() + "." + UUID.randomUUID());
    io.writeFile(notice, "", true);
    Map<Path, UUID> rivals = folder.claims();
    rivals.values().removeIf(uuid::equals);
    rivalNotices.retainAll(rivals.keySet());
    if (attempt >= PATIENT_ATTEMPTS) {
      for (Path stuck : rivalNotices) {
        fs.createIfAbsent(folder.entryOf(Objects.requireNonNull(rivals.remove(stuck))), VETO);
        io.deleteQuietly(stuck);
      }
    }
    rivalNotices.addAll(rivals.keySet());
    if (rivals.isEmpty() && !folder.readPointer().isPresent()) {
      vetoed = !fs.createIfAbsent(folder.entryOf(uuid), new byte[0]);
    }
    io.deleteQuietly(notice);
  }

  static boolean isVeto(long entryLength) {
    return entryLength == VETO.length;
  }

  /** Two claims can both step back, so each tries again after a time of its own. */
  private void pause(int attempt) throws IOException {
    int least = Math.min(FIRST_PAUSE_MILLIS << attempt >> 1, LONGEST_PAUSE_MILLIS);
    try {
      Thread.sleep(attempt == 0 ? 0 : ThreadLocalRandom.current().nextInt(least, 2 * least));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Cannot create " + folder + ": interrupted.");
    }
  }
}
