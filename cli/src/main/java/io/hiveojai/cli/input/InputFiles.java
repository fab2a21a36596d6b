package io.hiveojai.cli.input;

import io.hiveojai.function.IOSupplier;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Finds the files that the command line names. */
public final class InputFiles {
  private static final Pattern URI = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*:/.*");

  private final Configuration conf;
  private final List<InputFile> found = new ArrayList<>();

  private InputFiles(Configuration conf) {
    this.conf = conf;
  }

  /** Expands files, folders, globs, Hadoop URIs and "-". Each argument's files are sorted. */
  public static List<InputFile> of(List<String> arguments, Configuration conf) throws IOException {
    InputFiles inputs = new InputFiles(conf);
    for (String argument : arguments) {
      int before = inputs.found.size();
      if (argument.equals("-")) {
        inputs.found.add(InputFile.ofStream("stdin", () -> System.in));
      } else if (new File(argument).exists()) {
        inputs.addLocal(new File(argument));
      } else {
        inputs.addMatches(argument);
      }
      if (inputs.found.size() == before) {
        throw new IOException("Cannot read " + argument + ": no file is there.");
      }
    }
    return inputs.found;
  }

  /** Hive skips such files too. They are markers such as _SUCCESS, and checksums. */
  public static boolean isHidden(String name) {
    return name.startsWith(".") || name.startsWith("_");
  }

  private void addLocal(File file) throws IOException {
    if (!file.isDirectory()) {
      IOSupplier<InputStream> opener = () -> new FileInputStream(file);
      found.add(
          file.isFile()
              ? new InputFile(file.getPath(), file.length(), opener)
              : InputFile.ofStream(file.getPath(), opener));
      return;
    }
    File[] children = file.listFiles(child -> !isHidden(child.getName()));
    if (children == null) {
      throw new IOException("Cannot read " + file + ": the folder cannot be listed.");
    }
    Arrays.sort(children);
    for (File child : children) {
      addLocal(child);
    }
  }

  private void addMatches(String argument) throws IOException {
    boolean isUri = URI.matcher(argument).matches();
    Path glob = new Path(isUri ? argument : "file:" + new File(argument).getAbsolutePath());
    FileSystem files = glob.getFileSystem(conf);
    add(files, Glob.expand(files, glob));
  }

  private void add(FileSystem files, FileStatus[] statuses) throws IOException {
    Arrays.sort(statuses);
    for (FileStatus status : statuses) {
      Path path = status.getPath();
      if (files.getScheme().equals("file")) {
        addLocal(new File(path.toUri()));
      } else if (status.isDirectory()) {
        add(files, files.listStatus(path, child -> !isHidden(child.getName())));
      } else {
        found.add(new InputFile(path.toString(), status.getLen(), () -> files.open(path)));
      }
    }
  }
}
