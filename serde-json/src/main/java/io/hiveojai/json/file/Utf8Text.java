package io.hiveojai.json.file;

import io.hiveojai.document.json.Encodings;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.commons.io.IOUtils;

/** A stream as UTF-8, whether it was saved so or as UTF-16 or UTF-32. */
public final class Utf8Text {
  private Utf8Text() {}

  /** Returns the stream itself if it needs no change. */
  public static InputStream of(BufferedInputStream bytes) throws IOException {
    byte[] head = new byte[Encodings.HEAD_BYTES];
    bytes.mark(head.length);
    // A file may hold no more than a byte-order mark of two bytes.
    Arrays.fill(head, IOUtils.read(bytes, head), head.length, (byte) ' ');
    Charset encoding = Encodings.of(head, head.length);
    bytes.reset();
    return encoding.equals(StandardCharsets.UTF_8) ? bytes : new TranscodingStream(bytes, encoding);
  }
}
