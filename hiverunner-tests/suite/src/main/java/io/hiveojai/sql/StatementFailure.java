package io.hiveojai.sql;

/** Hive refused or failed a statement. */
public final class StatementFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String reason;

  public StatementFailure(String statement, String reason, Throwable cause) {
    super("Cannot run " + statement + "\n" + reason, cause);
    this.reason = reason;
  }

  /** What Hive said. It leaves out the statement, whose own words must not satisfy an assertion. */
  public String reason() {
    return reason;
  }
}
