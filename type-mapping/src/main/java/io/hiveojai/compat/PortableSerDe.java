package io.hiveojai.compat;

import io.hiveojai.mapping.table.TableProperties;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.SerDeStats;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** A SerDe as Hive 3 and Hive 4 both expect it, in one binary. */
public abstract class PortableSerDe extends AbstractSerDe {
  private @Nullable Codec codec;

  /** What a SerDe does once it knows its table. */
  public interface Codec {
    ObjectInspector inspector();

    Object deserialize(Writable record) throws SerDeException;

    Writable serialize(Object row, ObjectInspector inspector) throws SerDeException;
  }

  protected abstract Codec newCodec(TableProperties table, @Nullable Configuration conf)
      throws SerDeException;

  @Override
  public final void initialize(
      @Nullable Configuration conf, Properties table, @Nullable Properties partition)
      throws SerDeException {
    codec =
        newCodec(
            partition == null ? TableProperties.of(table) : TableProperties.of(table, partition),
            conf);
  }

  /** The method that Hive 3 declares. */
  public final void initialize(@Nullable Configuration conf, Properties table)
      throws SerDeException {
    codec = newCodec(TableProperties.of(table), conf);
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

  /** Abstract in Hive 3. */
  @Override
  public final @Nullable SerDeStats getSerDeStats() {
    return null;
  }

  /** A table whose columns the metastore lacks can never be altered. */
  @Override
  public final boolean shouldStoreFieldsInMetastore(Map<String, String> tableParameters) {
    return true;
  }

  private Codec codec() throws SerDeException {
    if (codec == null) {
      throw new SerDeException("Cannot use " + getClass().getName() + " before initializing it.");
    }
    return codec;
  }
}
