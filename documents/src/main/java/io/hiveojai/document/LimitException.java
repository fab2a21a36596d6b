package io.hiveojai.document;

/** A document is past one of the {@link Limits}. The caller adds which document it was. */
public final class LimitException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private LimitException(String reason) {
    super(reason);
  }

  public static LimitException tooLarge() {
    return new LimitException(
        "it is larger than the limit of " + (Limits.DOCUMENT_BYTES >> 20) + " MiB");
  }

  public static LimitException tooDeep() {
    return new LimitException("it nests deeper than the limit of " + Limits.NESTING + " levels");
  }
}
