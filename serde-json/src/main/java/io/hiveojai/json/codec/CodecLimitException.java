package io.hiveojai.json.codec;

import java.io.IOException;

/** A file may be sound, but would take more memory to decompress than a reader has. */
final class CodecLimitException extends IOException {
  private static final long serialVersionUID = 1;

  CodecLimitException(String message) {
    super(message);
  }
}
