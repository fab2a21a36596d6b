package io.hiveojai.json;

import io.hiveojai.mapping.MappedSerDe;
import io.hiveojai.mapping.table.TableMapping;
import io.hiveojai.mapping.table.TableProperties;
import java.util.Collections;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Reads and writes tables of JSON records. */
public final class JsonSerDe extends MappedSerDe {
  @Override
  protected Codec newCodec(TableProperties table, @Nullable Configuration conf)
      throws SerDeException {
    table.refuseUnknown(TableMapping.PROPERTIES);
    return new JsonCodec(new TableMapping(table, Collections.emptyMap()), conf);
  }

  @Override
  public Class<? extends Writable> getSerializedClass() {
    return Text.class;
  }
}
