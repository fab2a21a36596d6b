package io.hiveojai.hive;

import io.hiveojai.hive.read.RowWritable;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.hive.write.DocumentWritable;
import io.hiveojai.hive.write.RowSerializer;
import io.hiveojai.mapping.MappedSerDe;
import io.hiveojai.mapping.table.TableProperties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** The SerDe of document tables. Rows arrive converted, as only the reader knows the projection. */
public class DocumentSerDe extends MappedSerDe {
  @Override
  protected Codec newCodec(TableProperties table, @Nullable Configuration conf)
      throws SerDeException {
    TableSpec spec = TableSpec.of(table);
    RowSerializer serializer = new RowSerializer(spec);
    return new Codec() {
      @Override
      public ObjectInspector inspector() {
        return spec.mapping().rowInspector();
      }

      @Override
      public Object deserialize(Writable record) {
        return ((RowWritable) record).values();
      }

      @Override
      public Writable serialize(Object row, ObjectInspector inspector) throws SerDeException {
        return serializer.serialize(row, inspector);
      }
    };
  }

  @Override
  public Class<? extends Writable> getSerializedClass() {
    return DocumentWritable.class;
  }
}
