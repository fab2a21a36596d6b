package io.hiveojai.mapping.read;

import io.hiveojai.mapping.table.Dialect;
import java.util.Arrays;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** One converter for each place in an array or a map, so that each keeps its own Writable. */
final class ConverterPool {
  private final ObjectInspector type;
  private final Dialect dialect;
  private Converter[] converters;
  private int created;
  private int size;

  ConverterPool(ObjectInspector type, Dialect dialect) {
    this.dialect = dialect;
    this.type = type;
    converters = new Converter[] {Converters.to(type, dialect)};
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
      converters[created++] = Converters.to(type, dialect);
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
