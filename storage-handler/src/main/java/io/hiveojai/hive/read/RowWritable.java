package io.hiveojai.hive.read;

import io.hiveojai.compat.InMemoryWritable;
import org.jspecify.annotations.Nullable;

/** Carries a converted row from the reader to the SerDe. */
public final class RowWritable extends InMemoryWritable {
  private @Nullable Object[] values = {};

  public @Nullable Object[] values() {
    return values;
  }

  void set(@Nullable Object[] row) {
    values = row;
  }
}
