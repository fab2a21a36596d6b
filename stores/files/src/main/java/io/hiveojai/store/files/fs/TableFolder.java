package io.hiveojai.store.files.fs;

import io.hiveojai.store.TablePath;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.FileStatus;
import org.apache.paimon.fs.Path;

/**
 * The folder of one table path. Each table that ever has the path keeps its files in a sub-folder
 * named by its UUID, and a pointer says which one exists now. So a late task or commit of a dropped
 * table cannot touch its successor, on any file system and without a lock.
 *
 * <p>A drop replaces the pointer with a tombstone, which stays until the files are gone. That tells
 * a drop that was killed half-way from a pointer that was lost.
 */
public final class TableFolder {
  /** Starts the names that the store itself makes up. An escaped segment of a path never has it. */
  static final String RESERVED = "@";

  private static final String POINTER = RESERVED + "current";
  private static final String DRAFT = RESERVED + "new-";
  private static final String TOMBSTONE = RESERVED + "dropped-";
  private static final Pattern UUID_TEXT =
      Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
  private static final Duration ABANDONED_AFTER = Duration.ofDays(1);
  private static final byte[] SEAL =
      "sealed before its first commit".getBytes(StandardCharsets.US_ASCII);
  private static final int LONGEST_FILE_NAME = 255;

  private final StoreFileSystem fs;
  private final FileIO io;
  private final TablePath path;
  private final Path folder;
  private final boolean ofDraft;

  public TableFolder(StoreFileSystem fs, TablePath path) throws IOException {
    this(fs, path, /* ofDraft= */ false);
  }

  private TableFolder(StoreFileSystem fs, TablePath path, boolean ofDraft) throws IOException {
    this.fs = fs;
    this.path = path;
    this.ofDraft = ofDraft;
    io = fs.io();
    folder = folderOf(fs.root(), path);
  }

  public static URI uriOf(Path store, TablePath path) throws IOException {
    return folderOf(store, path).toUri();
  }

  private static Path folderOf(Path store, TablePath path) throws IOException {
    Path descent = store;
    for (String segment : path.segments()) {
      descent = new Path(descent, escape(segment, path));
    }
    return descent;
  }

  /** Adds the tables below a folder, which has the given path. */
  public static void findTables(StoreFileSystem fs, Path folder, String path, List<TablePath> found)
      throws IOException {
    for (FileStatus child : fs.list(folder)) {
      String name = child.getPath().getName();
      if (child.isDir() && name.matches("([\\w.-]|~(?![01]|7F)[0-9A-F]{2})++")) {
        String below = path + "/" + URLDecoder.decode(name.replace('~', '%'), "UTF-8");
        if (new TableFolder(fs, TablePath.parse(below)).hasTable()) {
          found.add(TablePath.parse(below));
        }
        findTables(fs, child.getPath(), below, found);
      }
    }
  }

  /**
   * The file whose time is that of the last orphan file clean-up. The first commit's maintenance
   * creates it, so it also shows that the table has had a snapshot.
   */
  public static Path cleanUpMarkerIn(Path root) {
    return new Path(root, "swept");
  }

  public static Path manifestsIn(Path root) {
    return new Path(root, "manifest");
  }

  public StoreFileSystem fs() {
    return fs;
  }

  /** The same folder, with every read made afresh. */
  public TableFolder uncached() throws IOException {
    return new TableFolder(fs.uncached(), path);
  }

  /** The table that had the path when this process last looked, if the store remembers that. */
  public Optional<UUID> lastSeen() {
    return fs.lastPointerOf(folder);
  }

  /** The same folder for a table that has no pointer yet, and so counts as current without one. */
  public TableFolder ofDraft() throws IOException {
    return new TableFolder(fs, path, /* ofDraft= */ true);
  }

  /** The folder with all files of one table. */
  public Path filesOf(UUID uuid) {
    return new Path(folder, RESERVED + uuid);
  }

  /** The table that has the path now. Fails if its pointer is damaged or lost. */
  public Optional<UUID> current() throws IOException {
    Optional<UUID> named = lastSeen();
    if (named.isPresent() && hasEntry(named.get())) {
      return named;
    }
    named = readPointer();
    if (named.isPresent()) {
      return named;
    }
    for (UUID uuid : uuidsNamed(RESERVED)) {
      // A drop removes the pointer, then the files, then the tombstone, and a new table has no
      // snapshots before it has a pointer. Because the checks follow that order, a table that is
      // being created or dropped is never taken for one whose pointer is lost.
      if (hasSnapshots(uuid)
          && !readPointer().isPresent()
          && !io.exists(tombstoneOf(uuid))
          && hasSchema(uuid)) {
        throw new PointerException(
            String.format(
                "is missing, but the table's files are in %s. To use them, create the empty file"
                    + " %s. If the table was dropped, delete them.",
                filesOf(uuid), entryOf(uuid)));
      }
    }
    return readPointer();
  }

  /** A table with a damaged pointer counts as existing. */
  private boolean hasTable() throws IOException {
    try {
      Optional<UUID> uuid = current();
      return uuid.isPresent() && !isSealed(uuid.get());
    } catch (PointerException damaged) {
      return true;
    }
  }

  public boolean isCurrent(UUID uuid) throws IOException {
    return ofDraft || (fs.isObjectStore() && hasEntry(uuid)) || current().equals(Optional.of(uuid));
  }

  /** False while the table has its schema, so that a lost pointer never gets its files deleted. */
  public boolean wasDropped(UUID uuid) throws IOException {
    return !hasEntry(uuid) && !hasSchema(uuid);
  }

  /** Fails if the pointer names a table that has no folder. */
  public void requireFiles(UUID uuid) throws IOException {
    if (!io.exists(filesOf(uuid)) && io.exists(entryOf(uuid))) {
      throw new PointerException("names the folder " + filesOf(uuid) + ", whose files are gone.");
    }
  }

  Optional<UUID> readPointer() throws IOException {
    List<String> names = pointerEntries();
    Optional<UUID> uuid = names.size() == 1 ? uuidIn(names.get(0), RESERVED) : Optional.empty();
    if (!names.isEmpty() && !uuid.isPresent()) {
      throw new PointerException(
          "is damaged. It must be a folder with one empty file, named like the folder beside it"
              + " that holds the table.");
    }
    fs.notePointer(folder, uuid);
    return uuid;
  }

  /** Whether the pointer names this table, which a veto of the same name does not. */
  boolean hasEntry(UUID uuid) throws IOException {
    return fs.isObjectStore()
        ? fs.findSmallFile(entryOf(uuid))
            .filter(entry -> !PointerClaim.isVeto(entry.length))
            .isPresent()
        : io.exists(entryOf(uuid));
  }

  private List<String> pointerEntries() throws IOException {
    return fs.list(pointer()).stream()
        .filter(entry -> !entry.isDir() && !PointerClaim.isVeto(entry.getLen()))
        .map(entry -> entry.getPath().getName())
        // On HDFS a create that loses a race moves its draft in here. If the draft is deleted while
        // the pointer is being listed, it can show as a file.
        .filter(name -> name.startsWith(RESERVED) && !name.startsWith(DRAFT))
        .collect(Collectors.toList());
  }

  /** Points the path at the table, and returns false if another table has it. */
  public boolean claim(UUID uuid) throws IOException {
    return new PointerClaim(this, uuid).run();
  }

  /** The files that announce claims on an object store, each with the table that it is for. */
  Map<Path, UUID> claims() throws IOException {
    Map<Path, UUID> claims = new HashMap<>();
    for (FileStatus child : fs.list(folder)) {
      String name = child.getPath().getName().replaceFirst("\\..*", "");
      uuidIn(name, DRAFT).ifPresent(uuid -> claims.put(child.getPath(), uuid));
    }
    return claims;
  }

  /**
   * Drops the table by removing its own entry, which cannot hit a successor. It deletes no data.
   */
  public void release(UUID uuid) throws IOException {
    Path entry = entryOf(uuid);
    if (fs.isObjectStore()) {
      if (hasEntry(uuid)) {
        io.writeFile(tombstoneOf(uuid), "", true);
        io.delete(entry, false);
      }
      fs.notePointer(folder, Optional.empty());
      return;
    }
    if (io.exists(entry)) {
      io.deleteQuietly(tombstoneOf(uuid));
      if (!io.rename(entry, tombstoneOf(uuid)) && io.exists(entry)) {
        throw new FileTableException("Cannot drop " + this + ": its folder may not be changed.");
      }
    }
    deleteEmptyPointer();
  }

  public void drop(UUID uuid) throws IOException {
    release(uuid);
    deleteFiles(uuid);
  }

  /**
   * Makes every commit to a table fail, unless one has already begun to write its snapshot. The
   * seal takes the name of the first snapshot.
   */
  public boolean seal(UUID uuid) throws IOException {
    if (!io.exists(entryOf(uuid))) {
      return false;
    }
    AtomicBoolean sealed = new AtomicBoolean();
    fs.exclusively(
        filesOf(uuid),
        () -> sealed.set(!hasSnapshots(uuid) && fs.createIfAbsent(sealOf(uuid), SEAL)));
    return sealed.get();
  }

  /** A sealed table counts as dropped. Only a table that has had no commit can be sealed. */
  public boolean isSealed(UUID uuid) throws IOException {
    return !fs.hasSmallFile(cleanUpMarkerIn(filesOf(uuid)))
        && fs.findSmallFile(sealOf(uuid)).filter(first -> Arrays.equals(first, SEAL)).isPresent();
  }

  /** The tables that were released and still have their tombstones. */
  public List<UUID> released() throws IOException {
    List<UUID> released = uuidsNamed(TOMBSTONE);
    readPointer().ifPresent(released::remove);
    return released;
  }

  public void deleteFiles(UUID uuid) throws IOException {
    fs.forget(filesOf(uuid));
    if (!io.delete(filesOf(uuid), true) && io.exists(filesOf(uuid))) {
      throw new FileTableException(
          "Cannot delete the files of " + this + " in " + filesOf(uuid) + ".");
    }
    io.deleteQuietly(tombstoneOf(uuid));
  }

  /** Deletes what creates left that failed before {@link #claim}. None has committed documents. */
  public void deleteUnclaimed() throws IOException {
    for (FileStatus child : fs.list(folder)) {
      String name = child.getPath().getName();
      Optional<UUID> table = uuidIn(name, RESERVED);
      boolean unclaimed = table.isPresent() ? isUnclaimed(table.get()) : name.startsWith(DRAFT);
      if (unclaimed && fs.ageOf(child).compareTo(ABANDONED_AFTER) > 0) {
        io.deleteDirectoryQuietly(child.getPath());
      }
    }
    for (FileStatus entry : fs.list(pointer())) {
      if (PointerClaim.isVeto(entry.getLen()) && fs.ageOf(entry).compareTo(ABANDONED_AFTER) > 0) {
        io.deleteQuietly(entry.getPath());
      }
    }
  }

  /** Whether the table has never had the path. */
  public boolean isUnclaimed(UUID uuid) throws IOException {
    return !hasEntry(uuid) && !hasSnapshots(uuid);
  }

  Path draftOf(UUID uuid) {
    return new Path(folder, DRAFT + uuid);
  }

  private Path sealOf(UUID uuid) {
    return new Path(snapshotsOf(uuid), "snapshot-1");
  }

  Path pointer() {
    return new Path(folder, POINTER);
  }

  Path entryOf(UUID uuid) {
    return new Path(pointer(), RESERVED + uuid);
  }

  private Path tombstoneOf(UUID uuid) {
    return new Path(folder, TOMBSTONE + uuid);
  }

  private boolean hasSchema(UUID uuid) throws IOException {
    return io.exists(new Path(filesOf(uuid), "schema/schema-0"));
  }

  private boolean hasSnapshots(UUID uuid) throws IOException {
    return io.exists(snapshotsOf(uuid));
  }

  private Path snapshotsOf(UUID uuid) {
    return new Path(filesOf(uuid), "snapshot");
  }

  void deleteEmptyPointer() throws IOException {
    if (pointerEntries().isEmpty()) {
      // A pointer that was mended by hand can still hold the checksum file of Hadoop's shell.
      for (FileStatus stray : fs.list(pointer())) {
        if (!stray.getPath().getName().startsWith(RESERVED)) {
          io.deleteQuietly(stray.getPath());
        }
      }
      // Deletes only an empty folder, and so never the claim of a racing create.
      io.deleteQuietly(pointer());
    }
  }

  /** The UUIDs in those of the folder's names that are the prefix and a UUID. */
  private List<UUID> uuidsNamed(String prefix) throws IOException {
    List<UUID> uuids = new ArrayList<>();
    for (FileStatus child : fs.list(folder)) {
      uuidIn(child.getPath().getName(), prefix).ifPresent(uuids::add);
    }
    return uuids;
  }

  private static Optional<UUID> uuidIn(String name, String prefix) {
    return name.startsWith(prefix) && UUID_TEXT.matcher(name.substring(prefix.length())).matches()
        ? Optional.of(UUID.fromString(name.substring(prefix.length())))
        : Optional.empty();
  }

  private static String escape(String segment, TablePath path) throws IOException {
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
    return "the document table " + path + " in " + fs.root();
  }

  private final class PointerException extends FileTableException {
    private static final long serialVersionUID = 1;

    PointerException(String state) {
      super("Cannot open " + TableFolder.this + ": its pointer " + pointer() + " " + state);
    }
  }
}
