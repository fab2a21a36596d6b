package io.hiveojai.hive.ddl;

import io.hiveojai.document.FieldNames;
import io.hiveojai.hive.table.DocumentProperties;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.mapping.table.Column;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.FieldPath;
import io.hiveojai.mapping.table.IndexPaths;
import io.hiveojai.mapping.table.TableMapping;
import io.hiveojai.store.DocumentTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.Table;

/** Keeps each column tied to a field of its own while ALTER TABLE renames and adds columns. */
final class ColumnFields {
  private static final String KEY = "mapping.";
  private static final String PATH = "ojai.path.";
  private static final String REST = "ojai.column.rest";

  private ColumnFields() {}

  /**
   * Ties a renamed column to the field it had. Otherwise it would read as NULL, and rewriting a row
   * would lose the field. At most one column of {@code after} has a new name.
   */
  static void followRename(Table before, Table after) throws DefinitionException {
    List<String> added = new ArrayList<>(TableMapping.columnNames(DocumentProperties.of(after)));
    TableSpec old = TableSpec.of(DocumentProperties.of(before));
    Column renamed = null;
    for (Column column : old.mapping().columns()) {
      if (!added.remove(column.name())) {
        renamed = column;
      }
    }
    if (renamed == null) {
      return;
    }
    String name = added.get(0);
    List<List<String>> indexed = old.options().indexes();
    if (!old.properties().find(DocumentProperties.INDEXES).orElse(indexed).equals(indexed)) {
      // The list may name a field by the column's old name.
      after.putToParameters(DocumentProperties.INDEXES.name(), IndexPaths.spell(indexed));
    }
    unset(PATH + renamed.name(), after);
    unset(KEY + renamed.name(), after);
    // A mapping can outlive its column, and would capture the next one of that name.
    unset(KEY + name, after);
    Optional<FieldPath> path = renamed.path();
    if (!path.isPresent()) {
      unset(REST, after);
      after.putToParameters(REST, name);
    } else if (!path.get().equals(FieldPath.of(name))) {
      after.putToParameters(PATH + name, spell(path.get()));
    }
  }

  /**
   * An added column may have the name of a field that another column, such as a renamed one,
   * already shows. Then it gets a new field, such as {@code name_2}.
   */
  static void separateAdded(Table before, Table after, Configuration conf)
      throws DefinitionException, IOException {
    TableSpec spec = TableSpec.of(DocumentProperties.of(after));
    List<Column> columns = spec.mapping().columns();
    int kept = before.getSd().getColsSize();
    Set<String> shown = new HashSet<>();
    Set<String> used = new HashSet<>();
    for (Column column : columns) {
      column.path().ifPresent(path -> used.add(FieldNames.fold(path.field())));
      if (column.index() < kept && column.index() != spec.idIndex()) {
        column.path().ifPresent(path -> shown.add(FieldNames.fold(spell(path))));
      }
    }
    for (Column added : columns.subList(kept, columns.size())) {
      if (added.path().map(path -> shown.contains(FieldNames.fold(spell(path)))).orElse(false)) {
        DocumentTable documents = spec.address().open(conf);
        documents.fields().keySet().forEach(field -> used.add(FieldNames.fold(field)));
        int number = 2;
        while (!used.add(added.name() + "_" + number)) {
          number++;
        }
        unset(KEY + added.name(), after);
        after.putToParameters(
            PATH + added.name(), spell(FieldPath.of(added.name() + "_" + number)));
      }
    }
  }

  /**
   * Refuses to map a struct member to another key, which only JSON tables can do. A mapping that
   * the table already had may stay.
   */
  static void refuseMemberMappings(TableSpec spec, Map<String, String> earlier)
      throws DefinitionException {
    List<String> columns = spec.columnNames();
    for (Map.Entry<String, String> property : spec.properties().asMap().entrySet()) {
      String key = FieldNames.fold(property.getKey());
      if (key.startsWith(KEY) && !property.getValue().equals(earlier.get(property.getKey()))) {
        String name = key.substring(KEY.length());
        if (!columns.contains(name)
            && hasMember(name, spec)
            && !FieldNames.fold(property.getValue()).equals(name)) {
          throw spec.properties()
              .invalid(
                  String.format(
                      "'%s' names a struct member, and a document table can change only a member's"
                          + " letter case. Name the member like its key, or give it a column with"
                          + " '%s<column>'.",
                      property.getKey(), PATH));
        }
      }
    }
  }

  private static void unset(String property, Table table) {
    table.getParameters().keySet().removeIf(property::equalsIgnoreCase);
    table.getSd().getSerdeInfo().getParameters().keySet().removeIf(property::equalsIgnoreCase);
  }

  private static boolean hasMember(String name, TableSpec spec) {
    return spec.mapping().columns().stream()
        .map(column -> FieldNames.fold(column.type().getTypeName()))
        .anyMatch(type -> type.contains("<" + name + ":") || type.contains("," + name + ":"));
  }

  /** Quotes the keys that would not parse back as they are. */
  private static String spell(FieldPath path) {
    StringBuilder text = new StringBuilder();
    for (Object step : path.steps()) {
      text.append(FieldPath.spell(step instanceof String ? FieldNames.quote((String) step) : step));
    }
    return text.substring(1);
  }
}
