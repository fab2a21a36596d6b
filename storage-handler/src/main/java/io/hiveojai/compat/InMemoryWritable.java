package io.hiveojai.compat;

import java.io.DataInput;
import java.io.DataOutput;
import org.apache.hadoop.io.Writable;

/** Passes between a SerDe and its format in one thread. Hive asks for a Writable all the same. */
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
