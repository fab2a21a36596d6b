package io.hiveojai.function;

import java.io.IOException;

/** A {@link java.util.function.Supplier} that may throw an {@link IOException}. */
public interface IOSupplier<T> {
  T get() throws IOException;
}
