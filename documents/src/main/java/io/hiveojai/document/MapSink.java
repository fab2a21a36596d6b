package io.hiveojai.document;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Receives the fields of one map or document, each complete before the next begins. A source passes
 * a name as a String or as UTF-8, whichever it already has.
 */
public interface MapSink {
  /** Returns the sink for the field's value, or null if the source should skip the value. */
  @Nullable ValueSink field(String name);

  /** As {@link #field(String)}, for a name in UTF-8. */
  default @Nullable ValueSink field(byte[] name, int offset, int length) {
    return field(new String(name, offset, length, StandardCharsets.UTF_8));
  }

  void end();
}
