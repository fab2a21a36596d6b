package io.hiveojai.json.codec;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Converts UTF-16 or UTF-32 text to UTF-8. Invalid input, such as half a character at the end of a
 * truncated file, becomes a byte that is invalid in UTF-8. So it makes only its own record bad, as
 * it would in a UTF-8 file.
 */
final class TranscodingStream extends ChunkedInput {
  /** Half of a surrogate pair, which the encoder refuses. */
  private static final String NO_CHARACTER = String.valueOf(Character.MIN_LOW_SURROGATE);

  private static final byte NOT_UTF_8 = (byte) 0xFF;
  private static final int MOST_BYTES_PER_CHAR = 3;

  private final Reader text;
  private final CharsetEncoder encoder = StandardCharsets.UTF_8.newEncoder();
  private final CharBuffer chars = CharBuffer.allocate(CHUNK_BYTES / MOST_BYTES_PER_CHAR);
  private final ByteBuffer utf8 = ByteBuffer.allocate(CHUNK_BYTES);

  TranscodingStream(InputStream in, Charset encoding) {
    text =
        new InputStreamReader(
            in,
            encoding
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .replaceWith(NO_CHARACTER));
  }

  @Override
  @Nullable ByteBuffer nextChunk() throws IOException {
    boolean ended = text.read(chars) < 0;
    chars.flip();
    if (ended && !chars.hasRemaining()) {
      return null;
    }
    utf8.clear();
    while (encoder.encode(chars, utf8, ended).isError()) {
      chars.get();
      utf8.put(NOT_UTF_8);
    }
    // The first half of a pair waits for its second.
    chars.compact();
    utf8.flip();
    return utf8;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
