package io.hiveojai.store.files.write;

import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.index.IndexWriter;
import io.hiveojai.store.files.section.StoredFile;
import io.hiveojai.store.files.shred.SortedRunWriter;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.List;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;

/** The folder in which one write's data files wait for its commit. No reader looks there. */
public final class DataFileStaging {
  private final FileTable table;
  private final FileIO io;
  private final Path folder;

  public DataFileStaging(FileTable table, WriteId write) {
    this.table = table;
    io = table.io();
    folder = new Path(parentIn(table), write.uuid().toString());
  }

  /** Holds the folders of all writes. */
  public static Path parentIn(FileTable table) {
    return new Path(table.root(), "staging");
  }

  /** Stands in for the table's root while the files are written. */
  Path root() {
    return folder;
  }

  /** Moves files to where a snapshot expects them. An earlier attempt may have moved some. */
  public void moveIntoTable(List<DataFile> files) throws IOException {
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

  private void move(Path staged, Path bucket, StoredFile file) throws IOException {
    Path target = new Path(bucket, file.name);
    if (!io.rename(staged, target) && !io.exists(target)) {
      throw new IOException("the staged file " + staged + " is gone");
    }
    if (table.fs().lengthOf(target) != file.bytes) {
      throw DamagedFileException.damaged(target, "its length changed while it was staged");
    }
  }

  /** Whether one of the files has not yet been moved into the table. */
  public boolean holdsAny(List<DataFile> files) throws IOException {
    for (DataFile file : files) {
      if (io.exists(new Path(DataFile.bucketFolder(folder, file.bucket), file.name()))) {
        return true;
      }
    }
    return false;
  }

  /** Its files get the indexes that the table has now. */
  public SortedRunWriter newWriter(Runnable heartbeat) throws IOException {
    IndexWriter indexes = new IndexWriter(table.options().indexes());
    return new SortedRunWriter(
        bucket -> table.newDataFile(io, folder, bucket),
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

  public void discard() {
    io.deleteDirectoryQuietly(folder);
  }
}
