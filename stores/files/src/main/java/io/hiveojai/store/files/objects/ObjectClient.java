package io.hiveojai.store.files.objects;

import com.google.common.base.Throwables;
import com.google.common.io.ByteStreams;
import io.hiveojai.function.IOSupplier;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;

/** Requests for single objects, made through Hadoop's connector, which retries them. */
class ObjectClient {
  static final boolean HAS_HADOOP_33 =
      FileSystem.class.getResource("/org/apache/hadoop/util/functional/FutureIO.class") != null;

  private static final int ATTEMPTS = 20;

  /** Neither connector has a type of exception for this, so its messages have to tell. */
  private static final Pattern LOST_RACE =
      Pattern.compile(
          "[Cc]onditionNotMet|&generation=|InvalidFlushPosition|Parallel access to the create");

  final FileSystem fs;

  private final String user;

  ObjectClient(FileSystem fs) throws IOException {
    this.fs = fs;
    user = UserGroupInformation.getCurrentUser().getUserName();
  }

  /**
   * Tells this server from another that has a bucket of the same name. It names the user too, so
   * that nobody is served what was cached for another.
   */
  String server() {
    return user + " on " + fs.getUri();
  }

  /** Reads a small object whole. */
  byte[] get(Path file) throws IOException {
    return despiteRaces(
        () -> {
          try (InputStream in = fs.open(file)) {
            return ByteStreams.toByteArray(in);
          }
        });
  }

  final byte[] getRange(Path file, long length, long from, int count) throws IOException {
    byte[] range = new byte[count];
    try (FSDataInputStream in =
        HAS_HADOOP_33 ? Hadoop33.openForRange(fs, file, length) : fs.open(file)) {
      in.readFully(from, range);
    }
    return range;
  }

  /** Starts an object under a name that nobody else uses. */
  OutputStream put(Path file) throws IOException {
    return fs.create(file, true);
  }

  /** Writes a small object that others may be writing too. */
  final void replace(Path file, byte[] content) throws IOException {
    despiteRaces(
        () -> {
          try (OutputStream out = put(file)) {
            out.write(content);
          }
          return content;
        });
  }

  /** Azure's and Google's connectors fail if another process replaces the object meanwhile. */
  private static byte[] despiteRaces(IOSupplier<byte[]> requests) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        return requests.get();
      } catch (IOException e) {
        if (attempt == ATTEMPTS || !LOST_RACE.matcher(Throwables.getStackTraceAsString(e)).find()) {
          throw e;
        }
      }
    }
  }

  /**
   * Returns false if the server says that the object exists. Google's connector makes the upload
   * conditional, and so reports a lost race as a failure to close.
   */
  boolean putIfAbsent(Path file, byte[] content) throws IOException {
    // If that connector's thread is interrupted, it finishes the upload with the bytes it has.
    return Requests.uninterrupted(
        () -> {
          try {
            OutputStream out = fs.create(file, false);
            out.write(content);
            out.close();
            return true;
          } catch (FileAlreadyExistsException | java.nio.file.FileAlreadyExistsException e) {
            return false;
          }
        });
  }

  void delete(Path file) throws IOException {
    if (!fs.delete(file, false) && fs.exists(file)) {
      throw new IOException(file + " cannot be deleted.");
    }
  }
}
