package io.hiveojai.sql.embedded;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermission;
import java.util.EnumSet;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hive.ql.io.ProxyLocalFileSystem;

/** Hive's local file system, less the copying and forking that dwarf a small query. */
public final class QuickLocalFileSystem extends ProxyLocalFileSystem {
  public QuickLocalFileSystem() {
    fs = new Raw();
  }

  static final class Raw extends RawLocalFileSystem {
    /**
     * Makes the JARs of the build look empty. Hive would copy them, over 100 MB, for each job or
     * task, and tasks in this JVM never load a class from the copies.
     */
    @Override
    public File pathToFile(Path path) {
      File file = super.pathToFile(path);
      return EmptyJar.standsInFor(file) ? EmptyJar.FILE : file;
    }

    /** Hadoop forks readlink to learn that a file is not a link. */
    @Override
    public FileStatus getFileLinkStatus(Path path) throws IOException {
      return Files.isSymbolicLink(pathToFile(path).toPath())
          ? super.getFileLinkStatus(path)
          : getFileStatus(path);
    }

    /** Without its native library, Hadoop forks chmod for every file that it creates. */
    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      Set<PosixFilePermission> granted = EnumSet.noneOf(PosixFilePermission.class);
      int bit = 1 << 8;
      for (PosixFilePermission candidate : PosixFilePermission.values()) {
        if ((permission.toShort() & bit) != 0) {
          granted.add(candidate);
        }
        bit >>= 1;
      }
      Files.setPosixFilePermissions(pathToFile(path).toPath(), granted);
    }
  }
}
