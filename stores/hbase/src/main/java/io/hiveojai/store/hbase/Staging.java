package io.hiveojai.store.hbase;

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
 * Where a table's HFiles wait for their commit. They must outlive the session, and be open to the
 * region servers and to whoever finishes the commit. So anyone may read them who knows their random
 * names, which only the table tells, and no one else may list them.
 */
final class Staging {
  private static final String FOLDER = "ojai.hbase.staging";
  private static final FsPermission UNLISTED = new FsPermission("711");
  private static final FsPermission READABLE = new FsPermission("644");

  private final Configuration conf;
  private final UUID table;

  Staging(Configuration conf, UUID table) {
    this.conf = conf;
    this.table = table;
  }

  /** Its folders are made, and the file is not. */
  Path newFile(WriteId write) throws IOException {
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

  void share(Path file) throws IOException {
    fileSystemOf(file).setPermission(file, READABLE);
  }

  /** An HFile has checksums of its own. */
  FileSystem fileSystemOf(Path path) throws IOException {
    FileSystem fs = path.getFileSystem(conf);
    return fs instanceof LocalFileSystem ? ((LocalFileSystem) fs).getRaw() : fs;
  }

  boolean has(WriteId write) throws IOException {
    return fileSystemOf(root()).exists(folderOf(write));
  }

  void delete(WriteId write) throws IOException {
    delete(folderOf(write));
  }

  /** Also deletes the files of writes that were abandoned long ago, of which Hive tells no one. */
  void deleteAfterCommit(WriteId write, List<Part> parts) throws IOException {
    for (Part part : parts) {
      Path folder = part.isInFiles() ? part.files.get(0).getParent() : null;
      // It may be another user's, but must be this write's: any writer of the table can set an
      // intent.
      if (folder != null && folder.toString().endsWith("/" + table + "/" + write.uuid())) {
        delete(folder);
      }
    }
    delete(write);
    FileSystem fs = fileSystemOf(root());
    for (FileStatus other :
        fs.exists(tableFolder()) ? fs.listStatus(tableFolder()) : new FileStatus[0]) {
      if (System.currentTimeMillis() - other.getModificationTime() > Layout.MEMORY.toMillis()) {
        delete(other.getPath());
      }
    }
  }

  void deleteAll() throws IOException {
    delete(tableFolder());
  }

  void addTokens(JobConf job) throws IOException {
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

  /** A local /tmp would not outlast a restart. */
  private Path root() throws IOException {
    boolean local = "file".equals(FileSystem.getDefaultUri(conf).getScheme());
    String shared =
        conf.getTrimmed(FOLDER, local ? System.getProperty("user.home") + "/.cache" : "/tmp");
    Path root =
        new Path(shared, "hive-ojai-" + UserGroupInformation.getCurrentUser().getShortUserName());
    return root.getFileSystem(conf).makeQualified(root);
  }
}
