package io.hiveojai.cli.hive;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * A local file system that sets permissions through Java. Without its native library, Hadoop's own
 * starts a {@code chmod} process for every file and folder that it creates.
 */
final class NoChmodFileSystem extends LocalFileSystem {
  NoChmodFileSystem() {
    super(new Raw());
  }

  /** Hive counts on a rename not replacing a file, as on HDFS. */
  @Override
  public boolean rename(Path source, Path target) throws IOException {
    return !pathToFile(target).isFile() && super.rename(source, target);
  }

  private static final class Raw extends RawLocalFileSystem {
    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      if (permission.getStickyBit()) {
        // Java's API cannot set the sticky bit.
        super.setPermission(path, permission);
      } else {
        Files.setPosixFilePermissions(
            pathToFile(path).toPath(), PosixFilePermissions.fromString(permission.toString()));
      }
    }
  }
}
