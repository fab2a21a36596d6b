package io.hiveojai.function;

import java.io.IOException;

/** A {@link java.util.function.BiConsumer} that may throw an {@link IOException}. */
public interface IOBiConsumer<T, U> {
  void accept(T first, U second) throws IOException;
}
