package io.hiveojai.driver;

import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;

/** One write to one document. Its effect works on encoded fields, where null means no document. */
final class Operation {
  final byte[] id;
  final Effect effect;

  /** Whether the effect depends on the stored document. */
  final boolean reads;

  /** The top-level fields that the effect depends on, besides the document's existence. */
  final Set<String> fields;

  /** The document that the application gave. A failure is reported with it. */
  final Document given;

  /** Roughly what the operation holds in memory. */
  final int bytes;

  interface Effect {
    /** Returns the new document. It is called again if another writer gets in between. */
    byte @Nullable [] on(byte @Nullable [] stored);
  }

  private Operation(
      byte[] id, Document given, int bytes, Effect effect, boolean reads, Set<String> fields) {
    this.fields = fields;
    this.id = id;
    this.given = given;
    this.bytes = id.length + bytes;
    this.effect = effect;
    this.reads = reads;
  }

  static Operation put(byte[] id, Document given, byte @Nullable [] fields) {
    int bytes = fields == null ? 0 : fields.length;
    return new Operation(id, given, bytes, stored -> fields, false, Collections.emptySet());
  }

  static Operation edit(byte[] id, Document given, int bytes, Set<String> fields, Effect effect) {
    return new Operation(id, given, bytes, effect, true, fields);
  }

  /** The id, as a key for a hash map. */
  ByteBuffer key() {
    return ByteBuffer.wrap(id);
  }
}
