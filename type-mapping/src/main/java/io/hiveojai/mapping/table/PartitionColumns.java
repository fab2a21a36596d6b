package io.hiveojai.mapping.table;

import io.hiveojai.document.FieldNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.serde.serdeConstants;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * Lines up the columns of a partition with those of its table, which ALTER TABLE without CASCADE
 * may have changed since. Hive pairs the two lists by position, in rows and in batches alike.
 *
 * <p>So the partition is read with the table's columns, in the table's order and types. A renamed
 * column keeps its old name, which is the key in the partition's files. Columns that were added at
 * the end are left out, and Hive makes them NULL.
 */
final class PartitionColumns {
  private PartitionColumns() {}

  /** {@code partition} holds the partition's properties over the table's. */
  static TableProperties align(TableProperties table, TableProperties partition) {
    List<String> current = TableMapping.columnNames(table);
    List<String> own = TableMapping.columnNames(partition);
    List<TypeInfo> types =
        TypeInfoUtils.getTypeInfosFromTypeString(TableMapping.columnTypes(table));
    if (current.isEmpty() || own.isEmpty() || types.size() < current.size()) {
      return partition;
    }
    List<String> names = new ArrayList<>(current);
    for (int i = 0; i < Math.min(own.size(), current.size()); i++) {
      // A new column at the end may have taken the old name.
      int namesake = current.indexOf(own.get(i));
      boolean renamed = !own.contains(current.get(i)) && (namesake < 0 || namesake >= own.size());
      if (renamed && !isMapped(current.get(i), partition)) {
        names.set(i, own.get(i));
      }
    }
    for (int last = names.size() - 1;
        last >= own.size()
            && !isErrorColumn(names.get(last), partition)
            && (!own.contains(names.get(last)) || names.indexOf(names.get(last)) < last);
        last--) {
      names.remove(last);
    }
    Map<String, String> values = new HashMap<>(partition.asMap());
    values.put(
        serdeConstants.LIST_COLUMNS,
        String.join(values.getOrDefault(serdeConstants.COLUMN_NAME_DELIMITER, ","), names));
    values.put(
        serdeConstants.LIST_COLUMN_TYPES,
        types.stream()
            .limit(names.size())
            .map(TypeInfo::getTypeName)
            .collect(Collectors.joining(":")));
    // A path of a column that is not in the result would be refused as a typing error.
    List<String> absent = new ArrayList<>(current);
    absent.addAll(own);
    absent.removeAll(names);
    for (String column : absent) {
      values.entrySet().removeIf(property -> places(property, column));
    }
    return new TableProperties(values);
  }

  /** No field fills that column, so it has a value in old partitions too. */
  private static boolean isErrorColumn(String column, TableProperties properties) {
    Property<String> error = TableMapping.ERROR_COLUMN;
    return error.parse(properties.asMap().getOrDefault(error.name(), "")).equals(column);
  }

  private static boolean isMapped(String column, TableProperties properties) {
    return properties.asMap().entrySet().stream()
        .anyMatch(
            property ->
                places(property, column)
                    || FieldNames.fold(property.getKey()).equals(ColumnPaths.KEY.name() + column));
  }

  /** Whether the property gives the column a path, or makes it the rest. */
  private static boolean places(Map.Entry<String, String> property, String column) {
    return FieldNames.fold(property.getKey()).equals(ColumnPaths.PATH.name() + column)
        || (ColumnPaths.REST.owns(property.getKey())
            && ColumnPaths.REST.parse(property.getValue()).equals(column));
  }
}
