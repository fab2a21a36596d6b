package io.hiveojai.function;

import java.io.IOException;

/** A {@link java.util.function.Function} that may throw an {@link IOException}. */
public interface IOFunction<T, R> {
  R apply(T input) throws IOException;
}
