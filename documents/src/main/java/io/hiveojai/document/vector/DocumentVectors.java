package io.hiveojai.document.vector;

import io.hiveojai.document.MapSink;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A batch of documents. One object serves batch after batch, always with the same vectors. */
public interface DocumentVectors {
  /** The documents as columns, or null if they can only be pushed. */
  @Nullable ObjectVector fields();

  /** Pushes all of a document's fields, and ends the sink. */
  void push(int row, MapSink sink);

  /** A copy of a document's id. This may be slow unless the id was asked for. */
  byte[] id(int row) throws IOException;
}
