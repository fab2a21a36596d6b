package io.hiveojai.store.files.repair;

import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;

/**
 * The stub that a repair leaves in the place of a damaged index. Earlier snapshots still list that
 * file, and the stub tells a later inspection that this is no new damage. It expires with them.
 */
final class DroppedIndex {
  private DroppedIndex() {}

  static byte[] stub() {
    return "dropped by a repair\n".getBytes(StandardCharsets.US_ASCII);
  }

  static boolean isAt(FileIO io, Path index) throws IOException {
    if (!io.exists(index) || io.getFileSize(index) != stub().length) {
      return false;
    }
    try (InputStream in = io.newInputStream(index)) {
      return Arrays.equals(ByteStreams.toByteArray(in), stub());
    }
  }
}
