package io.hiveojai.store.read;

import io.hiveojai.document.vector.BatchSlice;
import java.io.IOException;
import java.util.List;

/** Reads one split, either a document at a time or a batch at a time, but not both ways. */
public interface DocumentReader extends DocumentCursor {
  /**
   * The next documents, at most {@code limit} and fewer if they are large. Their places run from 0
   * without a gap. The slices are valid until the next call, and there are none after the last.
   */
  List<BatchSlice> nextBatch(int limit) throws IOException;

  /** How much of the split has been read, from 0 to 1. */
  float progress();
}
