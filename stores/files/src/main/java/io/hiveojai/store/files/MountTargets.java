package io.hiveojai.store.files;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;

/** Finds where a folder really is, if its file system is a table of mounts, as viewfs is. */
final class MountTargets {
  /** An object store charges requests for this, and a file system never changes its mounts. */
  private static final Map<FileSystem, Map<Path, Path>> KNOWN =
      Collections.synchronizedMap(new WeakHashMap<>());

  private MountTargets() {}

  /** A mount table can have the scheme of another file system, so this does not go by that. */
  static boolean hasMounts(FileSystem fs) {
    return !(fs instanceof FilterFileSystem) && fs.getChildFileSystems() != null;
  }

  /** Returns the folder itself if it lies in no mount, or in one whose target does not exist. */
  static Path of(FileSystem fs, Path folder) throws IOException {
    if (!hasMounts(fs)) {
      return folder;
    }
    Map<Path, Path> known = KNOWN.computeIfAbsent(fs, any -> new ConcurrentHashMap<>());
    Path target = known.get(folder);
    if (target == null) {
      target = resolve(fs, folder);
      if (!target.equals(folder)) {
        known.put(folder, target);
      }
    }
    return target;
  }

  private static Path resolve(FileSystem fs, Path path) throws IOException {
    try {
      return fs.resolvePath(path);
    } catch (FileNotFoundException yetToBeMade) {
      return path.isRoot() ? path : new Path(resolve(fs, path.getParent()), path.getName());
    }
  }
}
