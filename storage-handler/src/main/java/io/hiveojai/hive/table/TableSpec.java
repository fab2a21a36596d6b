package io.hiveojai.hive.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.text.Excerpt;
import io.hiveojai.mapping.table.Column;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.Dialect;
import io.hiveojai.mapping.table.IndexPaths;
import io.hiveojai.mapping.table.OnError;
import io.hiveojai.mapping.table.TableMapping;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.AsOf;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.id.IdType;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.serde.serdeConstants;
import org.apache.hadoop.util.StringUtils;
import org.jspecify.annotations.Nullable;

/** The checked definition of a document table. Immutable. */
public final class TableSpec {
  /**
   * Types that can show a value differently from how it is stored: CHAR and VARCHAR pad or cut
   * text, and a MAP may convert its keys.
   */
  private static final Pattern ALTERING_TYPES = Pattern.compile("char\\(|map<(?!string,)");

  private final TableProperties properties;
  private final TablePath path;
  private final TableMapping mapping;
  private final TableOptions options;
  private final WriteMode writeMode;
  private final @Nullable AsOf asOf;
  private final int idIndex;
  private final IdType idType;

  private TableSpec(TableProperties properties) throws DefinitionException {
    this.properties = properties;
    if (properties.find(DocumentProperties.RESTORE).isPresent()) {
      throw properties.invalid(
          "'"
              + DocumentProperties.RESTORE.name()
              + "' works only in ALTER TABLE … SET TBLPROPERTIES.");
    }
    properties.refuseUnknown(DocumentProperties.ALL);
    path = properties.get(DocumentProperties.PATH);
    // This only checks the value. TableAddress opens the store.
    properties.find(DocumentProperties.STORE);
    writeMode = properties.get(DocumentProperties.WRITE_MODE);
    asOf = properties.find(DocumentProperties.AS_OF).orElse(null);
    String idColumn = properties.get(DocumentProperties.ID_COLUMN);
    List<String> names = TableMapping.columnNames(properties);
    idIndex = names.indexOf(idColumn);
    if (idIndex < 0) {
      throw properties.invalid(
          String.format(
              "'%s' names the column %s, but the columns are: %s.",
              properties.spellingOf(DocumentProperties.ID_COLUMN),
              idColumn,
              String.join(", ", names)));
    }
    mapping =
        new TableMapping(
            properties,
            Dialect.ofDocuments(properties),
            Collections.singletonMap(idColumn, FieldNames.ID));
    if (mapping.onError() == OnError.SKIP) {
      throw properties.invalid(
          "only JSON tables with JsonInputFormat can skip records. Set '"
              + OnError.PROPERTY.name()
              + "' to 'fail' or 'null'.");
    }
    String type = mapping.columns().get(idIndex).type().getTypeName().toUpperCase(Locale.ROOT);
    if (!type.equals(IdType.STRING.name()) && !type.equals(IdType.BINARY.name())) {
      throw properties.invalid(
          "the id column " + idColumn + " is " + type + ". Declare it as STRING or BINARY.");
    }
    idType = IdType.valueOf(type);
    options =
        new TableOptions(
                properties.find(DocumentProperties.BUCKETS).orElse(TableOptions.DEFAULT.buckets()),
                properties
                    .find(DocumentProperties.RETENTION)
                    .orElse(TableOptions.DEFAULT.retention()),
                splitsIn(properties, idType))
            .withIndexes(indexesIn(properties, mapping));
  }

  private static List<List<String>> indexesIn(TableProperties properties, TableMapping mapping)
      throws DefinitionException {
    List<List<String>> typed =
        properties.find(DocumentProperties.INDEXES).orElse(Collections.emptyList());
    try {
      return IndexPaths.resolve(typed, mapping);
    } catch (IllegalArgumentException e) {
      throw properties.invalid(DocumentProperties.INDEXES.name(), e);
    }
  }

  private static List<byte[]> splitsIn(TableProperties properties, IdType idType)
      throws DefinitionException {
    List<byte[]> ids = new ArrayList<>();
    for (String id : properties.find(DocumentProperties.SPLITS).orElse(Collections.emptyList())) {
      if (idType == IdType.BINARY && !id.matches("(\\p{XDigit}{2})+")) {
        throw properties.invalid(
            String.format(
                "'%s' holds %s. Give BINARY ids in hex, such as '40,80,C0'.",
                DocumentProperties.SPLITS.name(), Excerpt.quoted(id)));
      }
      ids.add(idType == IdType.BINARY ? StringUtils.hexStringToByte(id) : id.getBytes(UTF_8));
    }
    return ids;
  }

  public static TableSpec of(TableProperties properties) throws DefinitionException {
    return new TableSpec(properties);
  }

  public String hiveName() {
    return properties.tableName();
  }

  public TableProperties properties() {
    return properties;
  }

  /** Fails for a table that is still to be created. */
  public TableAddress address() throws DefinitionException {
    return new TableAddress(properties);
  }

  public List<String> columnNames() {
    return TableMapping.columnNames(properties);
  }

  public TablePath path() {
    return path;
  }

  public TableMapping mapping() {
    return mapping;
  }

  /** What a document table is created with. */
  public TableOptions options() {
    return options;
  }

  /** Whether a row holds all of its document, so that writing it back changes nothing. */
  public boolean showsAllOf(DocumentTable table, long version) throws IOException {
    return mapping.columns().stream()
            .allMatch(
                column ->
                    column.keys().size() == 1
                        && !ALTERING_TYPES.matcher(column.type().getTypeName()).find())
        && table.holdsOnly(version, fields());
  }

  /** The table with only its id column, which is the form in which Hive sends rows to delete. */
  public TableSpec withIdAlone() throws DefinitionException {
    Map<String, String> values =
        properties.essentials(Arrays.asList(DocumentProperties.PATH, DocumentProperties.ID_COLUMN));
    values.put(serdeConstants.LIST_COLUMNS, idColumn().name());
    values.put(serdeConstants.LIST_COLUMN_TYPES, idColumn().type().getTypeName());
    return of(new TableProperties(values));
  }

  public WriteMode writeMode() {
    return writeMode;
  }

  public Optional<AsOf> asOf() {
    return Optional.ofNullable(asOf);
  }

  public void requireCurrent() throws IOException {
    if (asOf != null) {
      throw new IOException(
          String.format(
              "Cannot write table %s: '%s' makes it a view of the past. Write through a table"
                  + " without it.",
              hiveName(), DocumentProperties.AS_OF.name()));
    }
  }

  public void requireOverwritable() throws IOException {
    if (writeMode == WriteMode.MERGE || writeMode == WriteMode.DELETE) {
      throw new IOException(
          String.format(
              "Cannot overwrite table %s: its '%s' is '%s'. Use INSERT INTO.",
              hiveName(), DocumentProperties.WRITE_MODE.name(), FieldNames.fold(writeMode.name())));
    }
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

  /** Fails if the ids are of another type. Converting them could turn two ids into one. */
  public void requireIdTypeOf(DocumentTable found) throws DefinitionException {
    DocumentTable table = found.expecting(idType);
    if (table.idType() != idType) {
      throw properties.invalid(
          String.format(
              "the id column %s is %s, but the document table %s has %s ids. Declare it as %4$s.",
              idColumn().name(), idType, path, table.idType()));
    }
  }

  /** CREATE EXTERNAL TABLE may add indexes, but it may only repeat the other options. */
  public void requireOptionsOf(DocumentTable table) throws DefinitionException, IOException {
    TableOptions actual = table.options();
    if (properties.find(DocumentProperties.BUCKETS).orElse(actual.buckets()) != actual.buckets()) {
      throw properties.invalid(
          String.format(
              "the document table %s has %s buckets. Leave out '%s'.",
              path, actual.buckets(), DocumentProperties.BUCKETS.name()));
    }
    Duration kept = actual.retention();
    if (!properties.find(DocumentProperties.RETENTION).orElse(kept).equals(kept)) {
      throw properties.invalid(
          String.format(
              "the document table %s keeps its history for %s hours. Leave out '%s', or change it"
                  + " with ALTER TABLE.",
              path, kept.toHours(), DocumentProperties.RETENTION.name()));
    }
  }

  /** The fields that rows of this table give a document, besides its id. */
  public Map<String, Shape> fields() {
    List<Column> mapped = new ArrayList<>(mapping.columns());
    mapped.removeIf(column -> column.index() == idIndex || !column.path().isPresent());
    return shapesAt(0, mapped);
  }

  /** The shapes of the fields at one depth of the paths. An array that a path indexes gets none. */
  private static Map<String, Shape> shapesAt(int depth, List<Column> columns) {
    Map<String, List<Column>> byKey = new LinkedHashMap<>();
    Map<String, Shape> shapes = new LinkedHashMap<>();
    for (Column column : columns) {
      List<Object> steps = column.path().orElseThrow(IllegalStateException::new).steps();
      if (steps.get(depth) instanceof String && steps.size() == depth + 1) {
        shapes.putIfAbsent((String) steps.get(depth), column.shape());
      } else if (steps.get(depth) instanceof String) {
        byKey.computeIfAbsent((String) steps.get(depth), key -> new ArrayList<>()).add(column);
      }
    }
    byKey.forEach(
        (key, below) -> shapes.putIfAbsent(key, Shape.struct(shapesAt(depth + 1, below))));
    return shapes;
  }

  /** The few properties from which a task can rebuild this definition and its address. */
  public Map<String, String> essentials() {
    return properties.essentials(DocumentProperties.ALL, TableAddress.HIVE_KEYS);
  }
}
