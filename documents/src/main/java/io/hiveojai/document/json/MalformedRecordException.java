package io.hiveojai.document.json;

/** A record is not one JSON object, or is past a limit. The caller adds where the record is. */
public final class MalformedRecordException extends Exception {
  private static final long serialVersionUID = 1;

  /** What kind of text was found, as the remedy depends on it. */
  public enum Kind {
    /** The text is less or more than one object, as when a pretty-printed file is read by lines. */
    LAYOUT,
    SYNTAX,
    LIMIT
  }

  private final Kind kind;
  private final int linesBefore;

  public MalformedRecordException(Kind kind, String problem) {
    this(kind, problem, 0);
  }

  MalformedRecordException(Kind kind, String problem, int linesBefore) {
    // No stack trace: a dirty file can hold millions of these.
    super(problem, null, false, false);
    this.kind = kind;
    this.linesBefore = linesBefore;
  }

  /** How many lines of the record come before the line with the fault. */
  public int linesBefore() {
    return linesBefore;
  }

  public Kind kind() {
    return kind;
  }
}
