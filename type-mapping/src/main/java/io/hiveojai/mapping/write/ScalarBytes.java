package io.hiveojai.mapping.write;

import io.hiveojai.document.ArraySink;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.TextSink;
import org.jspecify.annotations.Nullable;

/** Holds the text of the last scalar put into it, for use as a map's key or a document's id. */
class ScalarBytes extends TextSink {
  private final ByteBuilder bytes = new ByteBuilder();
  private boolean isNull;

  final @Nullable ByteBuilder bytes() {
    return isNull ? null : bytes;
  }

  @Override
  public final void putNull() {
    isNull = true;
  }

  @Override
  public final void putString(byte[] utf8, int offset, int length) {
    restart().write(utf8, offset, length);
  }

  @Override
  protected final void putBare(String text) {
    restart().writeUtf8(text);
  }

  @Override
  protected final void putQuoted(String text) {
    restart().writeUtf8(text);
  }

  @Override
  public final ArraySink putArray() {
    throw new UnwritableException("an array cannot be a key");
  }

  @Override
  public final MapSink putMap() {
    throw new UnwritableException("a map cannot be a key");
  }

  private ByteBuilder restart() {
    isNull = false;
    bytes.clear();
    return bytes;
  }
}
