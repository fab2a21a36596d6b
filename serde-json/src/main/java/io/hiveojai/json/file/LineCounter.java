package io.hiveojai.json.file;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;

/** Finds the lines of offsets by reading a text a second time, only as far as it is asked. */
final class LineCounter implements Closeable {
  private final InputStream in;
  private final StreamWindow text;
  private long position;
  private long line = 1;

  LineCounter(InputStream in) {
    this.in = in;
    text = new StreamWindow(in, 0, IOUtils.DEFAULT_BUFFER_SIZE);
  }

  boolean hasPassed(long offset) {
    return offset < position;
  }

  long lineAt(long offset) throws IOException {
    for (; position < offset; text.keepFrom(position++)) {
      int c = text.at(position);
      line += c == '\n' || (c == '\r' && text.at(position + 1) != '\n') ? 1 : 0;
    }
    return line;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
