package io.hiveojai.mapping.read;

/** A query read a value that its column cannot hold. Unchecked, as Hive's inspectors must be. */
public final class ConversionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  ConversionException(String message) {
    super(message);
  }
}
