package io.hiveojai.store.files.shred;

import io.hiveojai.document.binary.DocumentDecoder;

/** Collects the values of one branch of a union, for one block of documents at a time. */
interface Shredder {
  /**
   * Whether the map that starts at the cursor may go into this branch. If not, it is stored
   * encoded. The cursor does not move.
   */
  default boolean acceptsMap(DocumentDecoder in) {
    return true;
  }

  /** Takes the encoded value that starts at the cursor, and moves past it. */
  void add(DocumentDecoder in);

  /** Writes the block's values to their columns, and forgets them. */
  void endBlock();
}
