package io.hiveojai.hive;

import io.hiveojai.compat.AddedJarVectorization;
import io.hiveojai.compat.OptimizerSettings;
import io.hiveojai.compat.PortableSerDe;
import io.hiveojai.hive.read.RowWritable;
import io.hiveojai.hive.statistics.RecordedSize;
import io.hiveojai.hive.table.DocumentProperties;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.hive.write.DocumentWritable;
import io.hiveojai.hive.write.RowSerializer;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.TableMapping;
import io.hiveojai.mapping.table.TableProperties;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.hive_metastoreConstants;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde.serdeConstants;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * The SerDe of document tables. It has nothing to do for a read: only the reader knows which
 * columns a query uses, so the reader converts the rows.
 */
public class DocumentSerDe extends PortableSerDe {
  /** These are text so that the session does not load the formats before they have proxies. */
  private static final String[] INPUT_FORMATS = {
    "io.hiveojai.hive.read.DocumentInputFormat",
    "org.apache.hadoop.hive.maprdb.json.input.HiveMapRDBJsonInputFormat"
  };

  private @Nullable TableProperties definition;

  /** The table that Hive initialized this SerDe for. */
  public TableSpec spec() throws DefinitionException {
    return TableSpec.of(Objects.requireNonNull(definition));
  }

  @Override
  protected Codec newCodec(
      Properties properties, @Nullable Properties partition, @Nullable Configuration conf)
      throws SerDeException {
    AddedJarVectorization.prepare(conf, INPUT_FORMATS);
    OptimizerSettings.adaptToColumns(properties, conf);
    TableProperties table = TableProperties.of(properties, partition);
    definition = table;
    ObjectInspector rowInspector = inspectorOf(table);
    try {
      OptimizerSettings.adaptToTable(
          table.tableName(), conf, (limit, query) -> RecordedSize.understates(table, limit, query));
    } catch (HiveException e) {
      throw new SerDeException(e.getMessage(), e);
    }
    return new Codec() {
      private @Nullable RowSerializer serializer;

      @Override
      public ObjectInspector inspector() {
        return rowInspector;
      }

      @Override
      public Object deserialize(Writable record) {
        return ((RowWritable) record).values();
      }

      @Override
      public Writable serialize(Object row, ObjectInspector inspector) throws SerDeException {
        if (serializer == null) {
          serializer = new RowSerializer(table);
        }
        return serializer.serialize(row, inspector);
      }
    };
  }

  /**
   * During ALTER TABLE, Hive hides an exception from a SerDe. So if the table has a handler, this
   * accepts any columns and leaves the checks to the handler's hook.
   */
  private static ObjectInspector inspectorOf(TableProperties table) throws DefinitionException {
    Map<String, String> values = table.asMap();
    if (!values.containsKey(hive_metastoreConstants.META_TABLE_STORAGE)) {
      // An ALTER that removes the handler reaches no hook, so it is refused here.
      if (table.find(DocumentProperties.TABLE_UUID).isPresent()) {
        throw table.invalid("a document table needs its storage handler.");
      }
      return TableSpec.of(table).mapping().rowInspector();
    }
    try {
      return TableMapping.ofColumns(table).rowInspector();
    } catch (DefinitionException unsupportedType) {
      return TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(
          TypeInfoFactory.getStructTypeInfo(
              TableMapping.columnNames(table),
              TypeInfoUtils.getTypeInfosFromTypeString(
                  values.get(serdeConstants.LIST_COLUMN_TYPES))));
    }
  }

  @Override
  public Class<? extends Writable> getSerializedClass() {
    return DocumentWritable.class;
  }
}
