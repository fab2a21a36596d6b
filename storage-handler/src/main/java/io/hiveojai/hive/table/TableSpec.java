package io.hiveojai.hive.table;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.Shape;
import io.hiveojai.mapping.table.Column;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.TableMapping;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.IdType;
import io.hiveojai.store.TablePath;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.hive.serde.serdeConstants;

/** The checked definition of a document table. Immutable. */
public final class TableSpec {
  private final TableProperties properties;
  private final TablePath path;
  private final TableMapping mapping;
  private final int idIndex;
  private final IdType idType;

  private TableSpec(TableProperties properties) throws DefinitionException {
    this.properties = properties;
    properties.refuseUnknown(DocumentProperties.ALL);
    path = properties.get(DocumentProperties.PATH);
    properties.find(DocumentProperties.STORE);
    properties.get(DocumentProperties.WRITE_MODE);
    String idColumn = properties.get(DocumentProperties.ID_COLUMN);
    List<String> names = TableMapping.columnNames(properties);
    idIndex = names.indexOf(idColumn);
    if (idIndex < 0) {
      throw properties.invalid(
          String.format(
              "'%s' names the column %s, but the columns are: %s.",
              DocumentProperties.ID_COLUMN.name(), idColumn, String.join(", ", names)));
    }
    mapping = new TableMapping(properties, Collections.singletonMap(idColumn, FieldNames.ID));
    String type = mapping.columns().get(idIndex).type().getTypeName().toUpperCase(Locale.ROOT);
    if (!type.equals(IdType.STRING.name()) && !type.equals(IdType.BINARY.name())) {
      throw properties.invalid(
          "the id column " + idColumn + " is " + type + ". Declare it as STRING or BINARY.");
    }
    idType = IdType.valueOf(type);
  }

  /** Checks the definition. */
  public static TableSpec of(TableProperties properties) throws DefinitionException {
    return new TableSpec(properties);
  }

  public String hiveName() {
    return properties.tableName();
  }

  public TableProperties properties() {
    return properties;
  }

  public TablePath path() {
    return path;
  }

  public TableMapping mapping() {
    return mapping;
  }

  public int idIndex() {
    return idIndex;
  }

  public Column idColumn() {
    return mapping.columns().get(idIndex);
  }

  public IdType idType() {
    return idType;
  }

  /** Ids are never converted: two ids that differ could become one. */
  public void requireIdTypeOf(DocumentTable table) throws DefinitionException {
    if (table.idType() != idType) {
      throw properties.invalid(
          String.format(
              "the id column %s is %s, but the document table %s has %s ids. Declare it as %4$s.",
              idColumn().name(), idType, path, table.idType()));
    }
  }

  /** The fields that rows of this table give a document, besides its id. */
  public Map<String, Shape> fields() {
    Map<String, Shape> fields = new LinkedHashMap<>();
    mapping.columns().forEach(column -> fields.put(column.field(), column.shape()));
    fields.remove(FieldNames.ID);
    return fields;
  }

  /** The few properties from which a task can rebuild this definition and its address. */
  public Map<String, String> essentials() {
    Map<String, String> kept = new HashMap<>(properties.asMap());
    List<String> columnKeys =
        Arrays.asList(
            serdeConstants.LIST_COLUMNS,
            serdeConstants.LIST_COLUMN_TYPES,
            serdeConstants.COLUMN_NAME_DELIMITER);
    kept.keySet()
        .removeIf(
            key ->
                !columnKeys.contains(key)
                    && !Arrays.asList(TableAddress.HIVE_KEYS).contains(key)
                    && !FieldNames.fold(key).startsWith(TableMapping.FIELD_PREFIX)
                    && DocumentProperties.ALL.stream().noneMatch(p -> p.spellings().contains(key)));
    return kept;
  }
}
