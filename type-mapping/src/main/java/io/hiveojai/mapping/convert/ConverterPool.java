package io.hiveojai.mapping.convert;

import java.util.Arrays;
import java.util.function.Supplier;

/**
 * Holds a converter for each element of an array or entry of a map. A converter reuses one
 * Writable, so elements cannot share a converter.
 */
final class ConverterPool {
  private final Supplier<Converter> factory;
  private Converter[] converters;
  private int created;
  private int size;

  ConverterPool(Supplier<Converter> factory) {
    this.factory = factory;
    converters = new Converter[] {factory.get()};
    created = 1;
  }

  void clear() {
    size = 0;
  }

  /** Returns the converter for the next element. */
  Converter add() {
    if (size == created) {
      if (created == converters.length) {
        converters = Arrays.copyOf(converters, 2 * created);
      }
      converters[created++] = factory.get();
    }
    Converter next = converters[size++];
    next.clear();
    return next;
  }

  int size() {
    return size;
  }

  /** The first converter exists even while the pool is empty. */
  Converter get(int index) {
    return converters[index];
  }
}
