package io.hiveojai.store.write;

import io.hiveojai.document.ByteBuilder;
import java.io.Closeable;
import java.io.IOException;

/** Stages one part of a write, in memory that does not grow with the part. */
public interface DocumentWriter extends Closeable {
  /**
   * Stages a document, in place of any earlier one with its id.
   *
   * @param fields all but the id, from a {@link io.hiveojai.document.binary.DocumentEncoder}
   */
  void put(ByteBuilder id, ByteBuilder fields) throws IOException;

  /**
   * Completes the part. Closing the writer without this abandons it.
   *
   * @param heartbeat called now and then, as this can take long
   */
  StagedPart finish(Runnable heartbeat) throws IOException;
}
