package io.hiveojai.store.files;

import io.hiveojai.store.WriteId;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.FileStatus;
import org.apache.paimon.fs.Path;
import org.apache.paimon.io.DataFileMeta;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The folder in which one write's data files wait for its commit. No reader looks there. */
final class Staging {
  private static final Logger LOG = LoggerFactory.getLogger(Staging.class);

  /** Hive tells a handler of no failure, so only age shows that a write was abandoned. */
  private static final Duration ABANDONED_AFTER = Duration.ofDays(7);

  private final TableFiles table;
  private final FileIO io;
  private final Path folder;

  Staging(TableFiles table, WriteId write) {
    this.table = table;
    io = table.volume().io();
    folder = new Path(new Path(table.root(), "staging"), write.uuid().toString());
  }

  /** Stands in for the table's root while the files are written. */
  Path root() {
    return folder;
  }

  /** Moves files to where a snapshot expects them. An earlier try may have moved some. */
  void moveIntoTable(List<DataFileMeta> files) throws IOException {
    Path bucket = table.store().bucketFolder();
    io.mkdirs(bucket);
    for (DataFileMeta file : files) {
      Path staged = new Path(new Path(folder, bucket.getName()), file.fileName());
      Path target = new Path(bucket, file.fileName());
      if (!io.rename(staged, target) && !io.exists(target)) {
        throw new IOException("the staged file " + staged + " is gone");
      }
    }
  }

  void discard() {
    io.deleteDirectoryQuietly(folder);
  }

  /** Deletes the staging of other writes that can no longer be running. Never fails. */
  void sweepAbandoned() {
    long cutOff = System.currentTimeMillis() - ABANDONED_AFTER.toMillis();
    try {
      if (io.exists(folder.getParent())) {
        for (FileStatus other : io.listStatus(folder.getParent())) {
          if (other.getModificationTime() < cutOff) {
            io.deleteDirectoryQuietly(other.getPath());
          }
        }
      }
    } catch (IOException e) {
      LOG.warn("Cannot sweep {}; a later commit will try again.", folder.getParent(), e);
    }
  }
}
