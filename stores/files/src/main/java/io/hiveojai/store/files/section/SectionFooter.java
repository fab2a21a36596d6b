package io.hiveojai.store.files.section;

import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.store.files.page.PageCodec;

/** Where the sections of a file are, and what its writer has said about them. Immutable. */
public final class SectionFooter {
  /** Section {@code i} is the bytes from {@code starts[i]} up to {@code starts[i + 1]}. */
  final int[] starts;

  private final byte[] summary;

  SectionFooter(DocumentDecoder in, PageCodec codec) {
    int[] lengths = codec.readCountedInts(in);
    starts = new int[lengths.length + 1];
    for (int i = 0; i < lengths.length; i++) {
      starts[i + 1] = starts[i] + lengths[i];
    }
    summary = codec.readCountedBytes(in);
  }

  public int sections() {
    return starts.length - 1;
  }

  public boolean isEmpty(int section) {
    return starts[section] == starts[section + 1];
  }

  public DocumentDecoder summary() {
    DocumentDecoder in = new DocumentDecoder();
    in.reset(summary, 0);
    return in;
  }
}
