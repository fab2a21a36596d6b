package io.hiveojai.store.hbase.layout;

import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * The folders where a table's HFiles wait for their commit: {@code hive-ojai-USER/TABLE/WRITE}.
 *
 * <p>The files must outlive the session, and the region servers and any user who finishes the
 * commit must be able to read them. So they are readable by all, but have random names in folders
 * that only the owner can list. Others learn the names only from the commit intent in the table.
 */
public final class HFileStagingArea {
  private static final String FOLDER = "ojai.hbase.staging";
  private static final String BULK_BYTES = "ojai.hbase.bulk.bytes";
  private static final FsPermission UNLISTED = new FsPermission("711");
  private static final FsPermission READABLE = new FsPermission("644");

  private final Configuration conf;
  private final UUID table;

  public HFileStagingArea(Configuration conf, UUID table) {
    this.conf = conf;
    this.table = table;
  }

  /** The size above which a part is staged as HFiles, and not kept in memory. */
  public long bulkBytes() {
    return conf.getLongBytes(BULK_BYTES, 1 << 20);
  }

  /** Returns a name for a new file, and creates its folders. */
  public Path newFile(WriteId write) throws IOException {
    Path root = root();
    Path folder = folderOf(write);
    FileSystem fs = fileSystemOf(root);
    fs.mkdirs(folder);
    // This also fails if another user has made the root.
    for (Path step = folder; step.depth() >= root.depth(); step = step.getParent()) {
      fs.setPermission(step, UNLISTED);
    }
    return new Path(folder, UUID.randomUUID().toString().replace("-", ""));
  }

  public void makeReadable(Path file) throws IOException {
    fileSystemOf(file).setPermission(file, READABLE);
  }

  /** On local disk this avoids Hadoop's checksum files, as an HFile has checksums of its own. */
  public FileSystem fileSystemOf(Path path) throws IOException {
    FileSystem fs = path.getFileSystem(conf);
    return fs instanceof LocalFileSystem ? ((LocalFileSystem) fs).getRaw() : fs;
  }

  public boolean has(WriteId write) throws IOException {
    return fileSystemOf(root()).exists(folderOf(write));
  }

  public void delete(WriteId write) throws IOException {
    delete(folderOf(write));
  }

  /**
   * Deletes the write's files, and those of writes that were abandoned long ago. Hive does not
   * report every failed statement, so nothing else would delete these.
   *
   * @param folders the folders that the commit intent names, which may be another user's
   */
  public void deleteAfterCommit(WriteId write, List<Path> folders) throws IOException {
    for (Path folder : folders) {
      // Any writer of the table can store an intent, so delete only a folder of this very write.
      if (folder.toString().endsWith("/" + table + "/" + write.uuid())) {
        delete(folder);
      }
    }
    delete(write);
    FileSystem fs = fileSystemOf(root());
    for (FileStatus other :
        fs.exists(tableFolder()) ? fs.listStatus(tableFolder()) : new FileStatus[0]) {
      if (System.currentTimeMillis() - other.getModificationTime()
          > HBaseLayout.RETENTION.toMillis()) {
        delete(other.getPath());
      }
    }
  }

  public void deleteAll() throws IOException {
    delete(tableFolder());
  }

  public void addTokens(JobConf job) throws IOException {
    TokenCache.obtainTokensForNamenodes(job.getCredentials(), new Path[] {root()}, job);
  }

  private void delete(Path folder) throws IOException {
    fileSystemOf(folder).delete(folder, true);
  }

  private Path folderOf(WriteId write) throws IOException {
    return new Path(tableFolder(), write.uuid().toString());
  }

  private Path tableFolder() throws IOException {
    return new Path(root(), table.toString());
  }

  /** On local disk the default is not /tmp, which may be emptied by a restart. */
  private Path root() throws IOException {
    boolean local = "file".equals(FileSystem.getDefaultUri(conf).getScheme());
    String shared =
        conf.getTrimmed(FOLDER, local ? System.getProperty("user.home") + "/.cache" : "/tmp");
    Path root =
        new Path(shared, "hive-ojai-" + UserGroupInformation.getCurrentUser().getShortUserName());
    return root.getFileSystem(conf).makeQualified(root);
  }
}
