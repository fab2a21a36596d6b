package io.hiveojai.store.files.write;

import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.index.IndexWriter;
import io.hiveojai.store.files.section.StoredFile;
import io.hiveojai.store.files.shred.SortedRunWriter;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.files.table.SnapshotHistory;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.FileStatus;
import org.apache.paimon.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where one write's data files wait for its commit. That is a folder of their own, from which the
 * commit moves them. On an object store they are written in their final place instead, where no
 * reader looks for them until a snapshot lists them.
 */
public final class DataFileStaging {
  private static final Logger LOG = LoggerFactory.getLogger(DataFileStaging.class);

  private final FileTable table;
  private final WriteId write;
  private final FileIO io;
  private final Path folder;
  private final boolean inPlace;

  public DataFileStaging(FileTable table, WriteId write) {
    this.table = table;
    this.write = write;
    io = table.io();
    folder = new Path(parentIn(table), write.uuid().toString());
    inPlace = table.fs().isObjectStore();
  }

  /** Holds the folders of all writes. */
  public static Path parentIn(FileTable table) {
    return new Path(table.root(), "staging");
  }

  /** Stands in for the table's root while the files are written. */
  Path root() {
    return inPlace ? table.root() : folder;
  }

  /** Moves files to where a snapshot expects them. An earlier attempt may have moved some. */
  public void moveIntoTable(List<DataFile> files) throws IOException {
    if (inPlace) {
      for (DataFile file : files) {
        requireStaged(file);
      }
      return;
    }
    for (List<DataFile> group : SortedRuns.buckets(files)) {
      Path bucket = DataFile.bucketFolder(table.root(), group.get(0).bucket);
      io.mkdirs(bucket);
      for (DataFile file : group) {
        for (StoredFile stored : file.storedFiles()) {
          move(new Path(DataFile.bucketFolder(folder, file.bucket), stored.name), bucket, stored);
        }
      }
      table.fs().sync(bucket);
    }
  }

  private void requireStaged(DataFile file) throws IOException {
    if (!isInPlace(file)) {
      throw new IOException("the staged file " + file.path + " is gone");
    }
  }

  private boolean isInPlace(DataFile file) throws IOException {
    try {
      file.requireStored(table.fs());
      return true;
    } catch (DamagedFileException e) {
      if (io.exists(e.file)) {
        throw e;
      }
      return false;
    }
  }

  private void move(Path staged, Path bucket, StoredFile file) throws IOException {
    Path target = new Path(bucket, file.name);
    if (!io.rename(staged, target) && !io.exists(target)) {
      throw new IOException("the staged file " + staged + " is gone");
    }
    if (table.fs().lengthOf(target) != file.bytes) {
      throw DamagedFileException.damaged(target, "its length changed while it was staged");
    }
  }

  /** Whether the files show that no snapshot which has since expired can have listed them. */
  public boolean wereNeverCommitted(List<DataFile> files) throws IOException {
    if (inPlace) {
      // The expiry of such a snapshot has either deleted them, or left them to the earliest one.
      FileTable fresh = table.uncached();
      Set<String> kept = new HashSet<>();
      fresh.filesAt(fresh.snapshots().earliestId()).forEach(file -> kept.add(file.name()));
      for (DataFile file : files) {
        if (kept.contains(file.name()) || !io.exists(file.path)) {
          return false;
        }
      }
      return true;
    }
    for (DataFile file : files) {
      if (io.exists(new Path(DataFile.bucketFolder(folder, file.bucket), file.name()))) {
        return true;
      }
    }
    return false;
  }

  /** Its files get the indexes that the table has now. */
  public SortedRunWriter newWriter(Runnable heartbeat) throws IOException {
    IndexWriter indexes = new IndexWriter(table.lastSeenOptions().indexes());
    return new SortedRunWriter(
        bucket -> table.newDataFile(io, root(), bucket, write.uuid()),
        file -> indexes.index(file, heartbeat),
        heartbeat);
  }

  /**
   * Returns true if no other task of the write has asked for this file before. Two that ask at once
   * may both get it, which only wastes the work of one.
   */
  public boolean claim(DataFile file) throws IOException {
    Path claim = new Path(folder, "claims/" + file.name());
    if (io.exists(claim)) {
      return false;
    }
    io.writeFile(claim, "", true);
    return true;
  }

  /** Deletes what a committed write has left in its folder. In place, that is only its claims. */
  public void cleanUp(boolean mayHaveClaims) {
    if (!inPlace || mayHaveClaims) {
      io.deleteDirectoryQuietly(folder);
    }
  }

  /** Deletes the write's files, unless it was committed or may yet be. */
  public void discard() {
    io.deleteDirectoryQuietly(folder);
    try {
      if (inPlace && isSurelyUncommitted()) {
        for (FileStatus file : table.listManifestsAndDataFiles()) {
          if (StoredFile.isOf(write.uuid(), file.getPath().getName())) {
            io.deleteQuietly(file.getPath());
          }
        }
      }
    } catch (IOException | RuntimeException e) {
      LOG.warn("Cannot delete what was staged for {}; a later clean-up will.", table, e);
    }
  }

  private boolean isSurelyUncommitted() throws IOException {
    return !table.memory().unsettledWrites().contains(write.uuid())
        && new SnapshotHistory(table)
                .search(write.uuid(), write.baseVersion(), table.latestSnapshotId())
            == SnapshotHistory.Finding.ABSENT;
  }
}
