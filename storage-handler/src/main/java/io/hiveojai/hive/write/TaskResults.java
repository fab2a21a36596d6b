package io.hiveojai.hive.write;

import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.write.StagedPart;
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
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The folder in which the tasks of one write leave their results, as Hive gives a task no other way
 * to reach the commit. It lies in the session's scratch folder, which Hive deletes with the
 * session.
 */
public final class TaskResults {
  private static final Logger LOG = LoggerFactory.getLogger(TaskResults.class);
  private static final String READ = "read";
  private static final String RESULT = "receipt-";
  private static final String ANNOUNCEMENT = "announced-";

  private final FileSystem fs;
  private final Path folder;

  public TaskResults(Path folder, Configuration conf) throws IOException {
    this.folder = folder;
    fs = folder.getFileSystem(conf);
  }

  /** Adds a result by renaming it, so that a task which is killed leaves all of it or nothing. */
  public void add(TaskAttempt attempt, long rows, @Nullable StagedPart part) throws IOException {
    String name = UUID.randomUUID().toString();
    Path draft = new Path(folder, name);
    try (FSDataOutputStream out = fs.create(draft, false)) {
      new TaskResult(attempt, rows, part).write(out);
    }
    if (!fs.rename(draft, new Path(folder, RESULT + name))) {
      throw new IOException("Cannot report a task's documents: renaming " + draft + " failed.");
    }
  }

  /** What the successful attempt of each task has staged. */
  public List<StagedPart> stagedParts(String table) throws IOException {
    List<TaskResult> results = new ArrayList<>();
    for (Path file : list(RESULT)) {
      try (FSDataInputStream in = fs.open(file)) {
        results.add(TaskResult.read(in));
      }
    }
    return TaskResult.choose(results, table);
  }

  /** Records that the statement really runs, how it is to commit, and whether it read the table. */
  public void announce(CommitMode mode, boolean hasRead) throws IOException {
    if (hasRead) {
      fs.create(new Path(folder, READ)).close();
    }
    fs.create(new Path(folder, ANNOUNCEMENT + mode)).close();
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
  public void deleteQuietly() {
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
      // If the whole scratch folder is gone, the tasks may have reported results that are now lost.
      if (!fs.exists(folder.getParent())) {
        throw new IOException(
            "Cannot commit: the session's scratch folder " + folder.getParent() + " is gone.");
      }
    }
    return files;
  }
}
