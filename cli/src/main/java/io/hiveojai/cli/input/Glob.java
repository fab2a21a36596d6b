package io.hiveojai.cli.input;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;

/**
 * Expands a glob of Hadoop's syntax. {@link FileSystem#globStatus} fails in a folder where any name
 * has a colon, as those made from a time do.
 */
final class Glob {
  private Glob() {}

  /** A wildcard matches no hidden name. */
  static FileStatus[] expand(FileSystem files, Path glob) throws IOException {
    URI uri = glob.toUri();
    List<FileStatus> matches = new ArrayList<>();
    for (String flat : GlobExpander.expand(uri.getPath())) {
      matches.addAll(matchesOf(files, new Path(uri.getScheme(), uri.getAuthority(), "/" + flat)));
    }
    return matches.stream().distinct().toArray(FileStatus[]::new);
  }

  private static List<FileStatus> matchesOf(FileSystem files, Path glob) throws IOException {
    if (glob.toUri().getPath().chars().noneMatch(c -> "*?[{\\".indexOf(c) >= 0)) {
      try {
        return List.of(files.getFileStatus(glob));
      } catch (FileNotFoundException e) {
        return List.of();
      }
    }
    GlobFilter step =
        new GlobFilter(
            glob.getName(),
            path -> path.getName().equals(glob.getName()) || !InputFiles.isHidden(path.getName()));
    List<FileStatus> matches = new ArrayList<>();
    for (FileStatus folder : matchesOf(files, glob.getParent())) {
      if (folder.isDirectory()) {
        matches.addAll(Arrays.asList(files.listStatus(folder.getPath(), step)));
      }
    }
    return matches;
  }
}
