package io.hiveojai.store.files.objects;

import java.io.IOException;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.functional.FutureIO;

/** The calls that Hive 3's Hadoop lacks. This class must not be loaded there. */
final class Hadoop33 {
  private Hadoop33() {}

  /** Opens a file for one ranged read. Given the length, a connector need not ask for it. */
  static FSDataInputStream openForRange(FileSystem fs, Path file, long length) throws IOException {
    return FutureIO.awaitFuture(
        fs.openFile(file)
            .opt("fs.option.openfile.length", Long.toString(length))
            .opt("fs.option.openfile.read.policy", "random")
            .opt("fs.s3a.readahead.range", "0")
            .build());
  }

  /** Azure's connector reports ACLs exactly if the account has a hierarchical namespace. */
  static boolean hasHierarchicalNamespace(FileSystem azure, Path root) throws IOException {
    return azure.hasPathCapability(root, CommonPathCapabilities.FS_ACLS);
  }
}
