package io.hiveojai.mapping.read;

/**
 * A query read a value that its column cannot hold. It is unchecked, because the methods of Hive's
 * object inspectors cannot throw anything else.
 */
public final class ConversionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  ConversionException(String message) {
    super(message);
  }
}
