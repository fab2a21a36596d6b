package io.hiveojai.compat;

import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.SerDeStats;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** A SerDe for both Hive 3 and Hive 4, whose AbstractSerDe classes declare different methods. */
public abstract class PortableSerDe extends AbstractSerDe {
  private @Nullable Codec codec;

  /** Why {@link #initialize} failed. Hive's fetch path logs that, and goes on to use the SerDe. */
  private @Nullable Throwable failure;

  /** What a SerDe does once it knows its table. */
  public interface Codec {
    ObjectInspector inspector();

    Object deserialize(Writable record) throws SerDeException;

    Writable serialize(Object row, ObjectInspector inspector) throws SerDeException;
  }

  protected abstract Codec newCodec(
      Properties table, @Nullable Properties partition, @Nullable Configuration conf)
      throws SerDeException;

  @Override
  public final void initialize(
      @Nullable Configuration conf, Properties table, @Nullable Properties partition)
      throws SerDeException {
    codec = null;
    try {
      codec = newCodec(table, partition, conf);
    } catch (SerDeException | RuntimeException | Error e) {
      failure = e;
      throw e;
    }
  }

  /** The method that Hive 3 declares. */
  public final void initialize(@Nullable Configuration conf, Properties table)
      throws SerDeException {
    initialize(conf, table, null);
  }

  @Override
  public final ObjectInspector getObjectInspector() throws SerDeException {
    return codec().inspector();
  }

  @Override
  public final Object deserialize(Writable record) throws SerDeException {
    return codec().deserialize(record);
  }

  @Override
  public final Writable serialize(Object row, ObjectInspector inspector) throws SerDeException {
    return codec().serialize(row, inspector);
  }

  /** Hive 3 leaves this method abstract. */
  @Override
  public final @Nullable SerDeStats getSerDeStats() {
    return null;
  }

  /** ALTER TABLE cannot add columns unless this was true when the table was created. */
  @Override
  public final boolean shouldStoreFieldsInMetastore(Map<String, String> tableParameters) {
    return true;
  }

  private Codec codec() throws SerDeException {
    if (codec != null) {
      return codec;
    } else if (failure == null) {
      throw new SerDeException("Cannot use " + getClass().getName() + " before initializing it.");
    } else if (failure instanceof SerDeException) {
      throw (SerDeException) failure;
    }
    throw new SerDeException(failure);
  }
}
