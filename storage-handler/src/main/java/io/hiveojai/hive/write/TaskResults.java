package io.hiveojai.hive.write;

import io.hiveojai.store.commit.CommitMode;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The folder through which the processes of one write talk: Hive gives a task no other way to reach
 * the commit. It lies in the session's scratch space, which Hive deletes with the session.
 */
public final class TaskResults {
  private static final Logger LOG = LoggerFactory.getLogger(TaskResults.class);
  private static final String READ = "read";
  private static final String RECEIPT = "receipt-";
  private static final String ANNOUNCEMENT = "announced-";

  private final FileSystem fs;
  private final Path folder;

  public TaskResults(Path folder, Configuration conf) throws IOException {
    this.folder = folder;
    fs = folder.getFileSystem(conf);
  }

  /** The scratch space of the session that is compiling a statement. */
  public static String scratchSpace(Configuration conf) throws IOException {
    Path scratch = SessionState.getHDFSSessionPath(conf);
    return scratch.getFileSystem(conf).makeQualified(scratch).toString();
  }

  public static Path folderOf(UUID write, String scratchSpace) {
    return new Path(scratchSpace, "hive-ojai-" + write);
  }

  /** A task that is killed here leaves a whole receipt or none. */
  public void add(TaskResult receipt) throws IOException {
    String name = UUID.randomUUID().toString();
    Path draft = new Path(folder, name);
    try (FSDataOutputStream out = fs.create(draft, false)) {
      receipt.write(out);
    }
    if (!fs.rename(draft, new Path(folder, RECEIPT + name))) {
      throw new IOException("Cannot report a task's documents: renaming " + draft + " failed.");
    }
  }

  public List<TaskResult> receipts() throws IOException {
    List<TaskResult> receipts = new ArrayList<>();
    for (Path file : list(RECEIPT)) {
      try (FSDataInputStream in = fs.open(file)) {
        receipts.add(TaskResult.read(in));
      }
    }
    return receipts;
  }

  /** Notes that the statement really runs, and how it is to commit. */
  public void announce(CommitMode mode) throws IOException {
    fs.create(new Path(folder, ANNOUNCEMENT + mode)).close();
  }

  /** Notes that the statement reads the documents that it writes. */
  public void noteRead() throws IOException {
    fs.create(new Path(folder, READ)).close();
  }

  public boolean hasRead() throws IOException {
    return fs.exists(new Path(folder, READ));
  }

  public Optional<CommitMode> announcedMode() throws IOException {
    return list(ANNOUNCEMENT).stream()
        .map(file -> CommitMode.valueOf(file.getName().substring(ANNOUNCEMENT.length())))
        .findAny();
  }

  public void delete() throws IOException {
    fs.delete(folder, true);
  }

  /** Deletes the folder without failing a statement whose outcome is settled. */
  public void tidyUp() {
    try {
      delete();
    } catch (IOException e) {
      LOG.warn("Cannot delete {}; Hive will when the session ends.", folder, e);
    }
  }

  private List<Path> list(String prefix) throws IOException {
    List<Path> files = new ArrayList<>();
    try {
      for (FileStatus file : fs.listStatus(folder, path -> path.getName().startsWith(prefix))) {
        files.add(file.getPath());
      }
    } catch (FileNotFoundException nothingWasWritten) {
      // Unless the whole scratch space is gone, and with it what the tasks reported.
      if (!fs.exists(folder.getParent())) {
        throw new IOException(
            "Cannot commit: the session's scratch folder " + folder.getParent() + " is gone.");
      }
    }
    return files;
  }
}
