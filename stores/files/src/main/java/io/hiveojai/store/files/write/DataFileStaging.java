package io.hiveojai.store.files.write;

import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.paimon.PaimonTable;
import io.hiveojai.store.files.read.RunRewriter;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.List;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;

/** The folder in which one write's data files wait for its commit. No reader looks there. */
public final class DataFileStaging {
  private final PaimonTable table;
  private final FileIO io;
  private final Path folder;

  public DataFileStaging(PaimonTable table, WriteId write) {
    this.table = table;
    io = table.io();
    folder = new Path(parentIn(table), write.uuid().toString());
  }

  /** Holds the folders of all writes. */
  public static Path parentIn(PaimonTable table) {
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
        Path staged = file.pathIn(folder);
        Path target = new Path(bucket, file.name());
        if (!io.rename(staged, target) && !io.exists(target)) {
          throw new IOException("the staged file " + staged + " is gone");
        }
        if (table.fs().lengthOf(target) != file.bytes()) {
          throw DamagedFileException.damaged(target, "its length changed while it was staged");
        }
      }
      table.fs().sync(bucket);
    }
  }

  /** Whether one of the files has not yet been moved into the table. */
  public boolean holdsAny(List<DataFile> files) throws IOException {
    for (DataFile file : files) {
      if (io.exists(file.pathIn(folder))) {
        return true;
      }
    }
    return false;
  }

  public RunRewriter newRewriter(Runnable heartbeat) {
    return new RunRewriter(table, io, folder, heartbeat);
  }

  public void discard() {
    io.deleteDirectoryQuietly(folder);
  }
}
