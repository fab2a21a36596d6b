package io.hiveojai.function;

import java.io.IOException;

/** A {@link java.util.function.Consumer} that may throw an {@link IOException}. */
public interface IOConsumer<T> {
  void accept(T input) throws IOException;
}
