package io.hiveojai.document.json;

import java.io.IOException;
import java.nio.charset.Charset;

/** The encodings that JSON may have. */
public final class Encodings {
  /** How much of a file's start tells its encoding. */
  public static final int HEAD_BYTES = 4;

  private Encodings() {}

  /** UTF-8, UTF-16 or UTF-32, by Jackson's reading of the byte-order mark or first character. */
  public static Charset of(byte[] head, int length) throws IOException {
    return Charset.forName(TokenizerFactory.INSTANCE.detect(head, length).getJavaName());
  }
}
