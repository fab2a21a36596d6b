package io.hiveojai.compat;

import java.io.DataInput;
import java.io.DataOutput;
import org.apache.hadoop.io.Writable;

/**
 * A value that passes between a SerDe and its format within one thread. Hive's interfaces demand a
 * Writable there, but Hive never serializes it.
 */
public abstract class InMemoryWritable implements Writable {
  @Override
  public final void write(DataOutput out) {
    throw misuse();
  }

  @Override
  public final void readFields(DataInput in) {
    throw misuse();
  }

  private static UnsupportedOperationException misuse() {
    return new UnsupportedOperationException(
        "Cannot use the SerDe of document tables without their storage handler.");
  }
}
