package io.hiveojai.store.files.shred;

import io.hiveojai.document.binary.DocumentDecoder;

/** Collects the values of one branch of a union, for one block of documents at a time. */
interface Shredder {
  /** Takes the encoded value that starts at the cursor, and moves past it. */
  void add(DocumentDecoder in);

  /** Writes the block's values to their columns, and forgets them. */
  void endBlock();
}
