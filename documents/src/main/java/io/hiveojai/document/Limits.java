package io.hiveojai.document;

/** The largest documents that any part of the product accepts. */
public final class Limits {
  /** Bytes of one encoded document or JSON record. */
  public static final int DOCUMENT_BYTES = 32 << 20;

  /** Bytes of one id. */
  public static final int ID_BYTES = 32_000;

  /** Levels of maps and arrays, of which the document itself is the first. */
  public static final int NESTING = 256;

  private Limits() {}
}
