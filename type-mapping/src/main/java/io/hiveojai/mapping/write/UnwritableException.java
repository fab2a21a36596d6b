package io.hiveojai.mapping.write;

/**
 * Thrown for a Hive value that no document can hold. Each enclosing emitter adds its step to the
 * path.
 */
public final class UnwritableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String path;

  public UnwritableException(String problem) {
    this("", problem);
  }

  private UnwritableException(String path, String problem) {
    super(problem);
    this.path = path;
  }

  public UnwritableException under(String step) {
    return new UnwritableException(step + path, String.valueOf(getMessage()));
  }

  /** The value's path in its row, such as {@code .items[2].name}. */
  public String path() {
    return path;
  }
}
