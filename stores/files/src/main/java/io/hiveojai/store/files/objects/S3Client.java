package io.hiveojai.store.files.objects;

import com.google.common.io.ByteStreams;
import java.io.FileNotFoundException;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.concurrent.Callable;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.retry.RetryPolicy.RetryAction;

/**
 * Requests to S3. S3A's own methods cannot make a PUT conditional, and add requests to keep up the
 * look of folders, so this goes past them where it can.
 *
 * <p>An object is collected on local disk and sent in one PUT. There is no multipart upload, and so
 * none that a killed task could leave unfinished.
 */
final class S3Client extends ObjectClient {
  private static final String S3A = "org.apache.hadoop.fs.s3a.S3AFileSystem";
  private static final int PRECONDITION_FAILED = 412;

  private final S3Sdk sdk;

  S3Client(FileSystem s3a) throws IOException {
    super(s3a);
    sdk = new S3Sdk(s3a);
  }

  /** A site may have given S3A another scheme, or another connector the scheme s3. */
  static boolean isS3a(Class<?> type) {
    return type.getName().equals(S3A)
        || (type.getSuperclass() != null && isS3a(type.getSuperclass()));
  }

  @Override
  String server() {
    return super.server() + " at " + fs.getConf().get("fs.s3a.endpoint", "");
  }

  @Override
  byte[] get(Path file) throws IOException {
    if (!sdk.buildsAllRequests()) {
      return super.get(file);
    }
    return send(
        "get",
        file,
        () -> {
          try (InputStream in = sdk.get(file)) {
            return ByteStreams.toByteArray(in);
          }
        });
  }

  @Override
  OutputStream put(Path file) throws IOException {
    return new Upload(file, S3Sdk.Put.ALWAYS);
  }

  @Override
  boolean putIfAbsent(Path file, byte[] content) throws IOException {
    Upload upload = new Upload(file, S3Sdk.Put.IF_ABSENT);
    try (OutputStream out = upload) {
      out.write(content);
    }
    return upload.accepted;
  }

  @Override
  void delete(Path file) throws IOException {
    if (!sdk.buildsAllRequests()) {
      super.delete(file);
      return;
    }
    send(
        "delete",
        file,
        () -> {
          sdk.delete(file);
          return file;
        });
  }

  /** Repeats a request as S3A would, after throttling or a broken connection. */
  private <T> T send(String operation, Path file, Callable<T> request) throws IOException {
    try {
      for (int retries = 0; ; retries++) {
        try (AutoCloseable span = sdk.audit(operation, file)) {
          return request.call();
        } catch (IOException | RuntimeException e) {
          pauseOrThrow(sdk.translate(operation, file, e), retries);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the request for " + file + " was interrupted");
    } catch (IOException | RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IOException("this version of Hadoop's S3A connector is not supported: " + e);
    }
  }

  private void pauseOrThrow(Exception failure, int retries) throws Exception {
    if (failure instanceof FileNotFoundException || failure instanceof RuntimeException) {
      throw failure;
    }
    RetryAction next = sdk.newRetryPolicy().shouldRetry(failure, retries, 0, true);
    if (next.action == RetryAction.RetryDecision.FAIL) {
      throw failure;
    }
    Thread.sleep(next.delayMillis);
  }

  /** Sends its bytes when it is closed, unless a write has failed. */
  private final class Upload extends FilterOutputStream {
    private final Path file;
    private final S3Sdk.Put kind;
    private final java.nio.file.Path buffer;
    private boolean intact = true;
    private boolean accepted;

    Upload(Path file, S3Sdk.Put kind) throws IOException {
      this(file, kind, Files.createTempFile("hive-ojai-upload-", null));
    }

    private Upload(Path file, S3Sdk.Put kind, java.nio.file.Path buffer) throws IOException {
      super(Files.newOutputStream(buffer));
      this.file = file;
      this.kind = kind;
      this.buffer = buffer;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
      boolean before = intact;
      intact = false;
      out.write(bytes, start, length);
      intact = before;
    }

    @Override
    public void close() throws IOException {
      boolean complete = intact;
      intact = false;
      try {
        out.close();
        if (complete) {
          accepted = send("put", file, this::putOnce);
        }
      } finally {
        Files.deleteIfExists(buffer);
      }
    }

    private boolean putOnce() throws Exception {
      try {
        sdk.put(file, buffer.toFile(), kind);
        return true;
      } catch (RuntimeException e) {
        if (kind == S3Sdk.Put.IF_ABSENT && sdk.statusOf(e) == PRECONDITION_FAILED) {
          return false;
        }
        throw e;
      }
    }
  }
}
