package io.hiveojai.driver.write;

import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;

/** One write to one document. Its effect works on encoded fields, where null means no document. */
public final class WriteOperation {
  final byte[] id;
  final Effect effect;

  /** Whether the effect depends on the stored document. */
  final boolean reads;

  /** The top-level fields that the effect depends on, besides the document's existence. */
  final Set<String> fields;

  /** The document that the application gave. A failure is reported with it. */
  public final Document given;

  /** Roughly what the operation holds in memory. */
  public final int bytes;

  interface Effect {
    /** Returns the new document. It is called again if another writer gets in between. */
    byte @Nullable [] on(byte @Nullable [] stored);
  }

  private WriteOperation(
      byte[] id, Document given, int bytes, Effect effect, boolean reads, Set<String> fields) {
    this.fields = fields;
    this.id = id;
    this.given = given;
    this.bytes = id.length + bytes;
    this.effect = effect;
    this.reads = reads;
  }

  static WriteOperation put(byte[] id, Document given, byte @Nullable [] fields) {
    int bytes = fields == null ? 0 : fields.length;
    return new WriteOperation(id, given, bytes, stored -> fields, false, Collections.emptySet());
  }

  static WriteOperation edit(
      byte[] id, Document given, int bytes, Set<String> fields, Effect effect) {
    return new WriteOperation(id, given, bytes, effect, true, fields);
  }

  /** The id, as a key for a hash map. */
  public ByteBuffer key() {
    return ByteBuffer.wrap(id);
  }
}
