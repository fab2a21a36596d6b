package io.hiveojai.mapping.convert;

import java.util.Arrays;
import java.util.function.Supplier;

/** One converter for each place in an array or a map, so that each keeps its own Writable. */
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

  /** Takes the next place. */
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
