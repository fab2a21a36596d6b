package io.hiveojai.driver;

import io.hiveojai.function.IOSupplier;
import java.io.IOException;
import org.ojai.store.exceptions.StoreException;

/** Calls the store API from OJAI's methods, which may throw only unchecked exceptions. */
final class StoreCalls {
  private StoreCalls() {}

  static <T> T run(IOSupplier<T> call) {
    try {
      return call.get();
    } catch (IOException e) {
      throw new StoreException(e.getMessage(), e);
    }
  }
}
