package io.hiveojai.store.files.fs;

import java.io.IOException;
import java.util.concurrent.Future;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file system on which each read is a slow request, but many can run at once. The methods are for
 * files that never change, and whose {@code length} is known.
 */
public interface RangeReads {
  /** Null for a file system that is read through streams. */
  static @Nullable RangeReads of(FileIO io) {
    if (io instanceof RangeReads) {
      return (RangeReads) io;
    }
    return io instanceof ForwardingFileIO ? of(((ForwardingFileIO) io).target) : null;
  }

  /** Fills the start of {@code into}. Short ranges, and the end of a file, are cached. */
  void read(Path file, long length, long from, byte[] into, int count) throws IOException;

  /** Starts to read a range in the background. */
  Future<byte[]> fetch(Path file, long length, long from, int count);

  /** Starts to bring the end of a file into the cache. A failure is left for a read to meet. */
  void fetchTail(Path file, long length);

  /** Whether a range from this position on lies in the end that is cached as a whole. */
  boolean isInTail(long length, long from);
}
