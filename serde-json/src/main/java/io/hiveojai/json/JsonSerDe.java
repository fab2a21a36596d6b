package io.hiveojai.json;

import io.hiveojai.compat.AddedJarVectorization;
import io.hiveojai.compat.OptimizerSettings;
import io.hiveojai.compat.PortableSerDe;
import io.hiveojai.mapping.table.TableProperties;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Reads and writes tables of JSON records. */
public final class JsonSerDe extends PortableSerDe {
  @Override
  protected Codec newCodec(
      Properties properties, @Nullable Properties partition, @Nullable Configuration conf)
      throws SerDeException {
    AddedJarVectorization.prepare(conf, JsonTable.INPUT_FORMAT);
    OptimizerSettings.adaptToColumns(properties, conf);
    JsonTable table = new JsonTable(TableProperties.of(properties, partition));
    TaskContext context = new TaskContext(conf);
    context.leaveForReader(table);
    return new JsonCodec(table, context);
  }

  @Override
  public Class<? extends Writable> getSerializedClass() {
    return Text.class;
  }
}
