package io.hiveojai.document;

import org.jspecify.annotations.Nullable;

/** Takes any value and keeps nothing. */
public final class DiscardingSink extends TextSink implements ArraySink, MapSink {
  public static final DiscardingSink ALL = new DiscardingSink();

  private DiscardingSink() {}

  @Override
  public void putNull() {}

  @Override
  public void putString(byte[] utf8, int offset, int length) {}

  @Override
  public void putBrokenString(String json) {}

  @Override
  protected void putBare(String text) {}

  @Override
  protected void putQuoted(String text) {}

  @Override
  public ArraySink putArray() {
    return this;
  }

  @Override
  public MapSink putMap() {
    return this;
  }

  @Override
  public ValueSink element() {
    return this;
  }

  @Override
  public @Nullable ValueSink field(String name) {
    return null;
  }

  @Override
  public @Nullable ValueSink field(byte[] name, int offset, int length) {
    return null;
  }

  @Override
  public void end() {}
}
