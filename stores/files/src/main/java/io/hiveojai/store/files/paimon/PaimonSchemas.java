package io.hiveojai.store.files.paimon;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.function.IOSupplier;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.JsonObject;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.fs.FileTableException;
import io.hiveojai.store.files.fs.TableFolder;
import io.hiveojai.store.files.fs.TableMemory;
import io.hiveojai.store.files.parquet.ParquetColumns;
import io.hiveojai.store.id.IdType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.KeyValueFileStore;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.apache.paimon.mergetree.compact.DeduplicateMergeFunction;
import org.apache.paimon.schema.FileSystemSchemaManager;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.CatalogEnvironment;
import org.apache.paimon.table.PrimaryKeyTableUtils.PrimaryKeyFieldsExtractor;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.ReassignFieldId;
import org.apache.paimon.types.RowType;

/**
 * Reads and changes a table's Paimon schemas. They hold its settings and the fields that writers
 * have declared, which in format 1 are the columns of its files.
 */
public final class PaimonSchemas {

  private static final String RETENTION_KEY = "snapshot.time-retained";
  private static final String FORMAT_VERSION_KEY = "hive-ojai.format-version";
  private static final String FORMAT_VERSION = "2";
  private static final String EARLIER_FORMAT_VERSION = "1";
  private static final String INDEXES_KEY = "hive-ojai.indexes";

  private static final String SCHEMA = "schema-";

  /** Without its schema no version can be read, so each has a copy for a repair to put back. */
  private static final String BACKUP = "backup-";

  private final TableFolder folder;
  private final UUID uuid;
  private final Path root;
  private final FileIO io;
  private final IOSupplier<Long> usedSchemaId;
  private final Map<Long, RowType> rowTypes = new ConcurrentHashMap<>();

  /** {@code usedSchemaId} gives the id of the schema that the latest snapshot names, or 0. */
  public PaimonSchemas(TableFolder folder, UUID uuid, IOSupplier<Long> usedSchemaId) {
    this.usedSchemaId = usedSchemaId;
    this.folder = folder;
    this.uuid = uuid;
    root = folder.filesOf(uuid);
    io = folder.fs().io();
  }

  public static IdType idTypeOf(TableSchema schema) {
    boolean text =
        schema.fields().get(ParquetColumns.ID_COLUMN).type().equals(DataTypes.STRING().notNull());
    return text ? IdType.STRING : IdType.BINARY;
  }

  public static int bucketsOf(TableSchema schema) {
    return CoreOptions.fromMap(schema.options()).bucket();
  }

  public static TableOptions optionsOf(TableSchema schema) throws IOException {
    String indexes = schema.options().getOrDefault(INDEXES_KEY, spell(Collections.emptyList()));
    List<List<String>> paths = new ArrayList<>();
    for (JsonObject index : JsonObject.parse(indexes).list("indexes", JsonObject.class)) {
      paths.add(index.list("path", String.class));
    }
    return new TableOptions(bucketsOf(schema), retentionOf(schema)).withIndexes(paths);
  }

  private static Duration retentionOf(TableSchema schema) {
    return schema.options().containsKey(RETENTION_KEY)
        ? CoreOptions.fromMap(schema.options()).snapshotTimeRetain()
        : TableOptions.DEFAULT.retention();
  }

  /** The columns that a file of format 1 was written with. */
  public RowType rowTypeOf(DataFile file) {
    return rowTypes.computeIfAbsent(
        Objects.requireNonNull(file.parquet).schemaId,
        id -> {
          try {
            return read(pathOf(id)).logicalRowType();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  public Path pathOf(long id) {
    return new Path(schemaFolder(), SCHEMA + id);
  }

  public Path backupOf(long id) {
    return new Path(schemaFolder(), BACKUP + id);
  }

  public Path schemaFolder() {
    return new Path(root, "schema");
  }

  /** The highest id that has a schema or a backup, or 0 if none has. */
  public long latestId() throws IOException {
    OptionalLong seen = memory().schemaId();
    if (seen.isPresent() && !folder.fs().hasSmallFile(pathOf(seen.getAsLong() + 1))) {
      return seen.getAsLong();
    }
    NavigableSet<Long> ids = folder.fs().listNumbers(schemaFolder(), SCHEMA, BACKUP);
    return ids.isEmpty() ? 0 : ids.last();
  }

  public TableSchema read(Path file) throws IOException {
    return DamagedFileException.reading(
        file,
        () -> {
          TableSchema schema = TableSchema.fromJson(io.readFileUtf8(file));
          if (!file.getName().endsWith("-" + schema.id())
              || !schema.options().containsKey(FORMAT_VERSION_KEY)) {
            throw DamagedFileException.damaged(file, "it does not describe this table");
          }
          return schema;
        });
  }

  public void requirePresent(long id) throws IOException {
    if (!memory().schemaId().equals(OptionalLong.of(id)) && !io.exists(pathOf(id))) {
      throw new DamagedFileException(pathOf(id), "is missing");
    }
  }

  /** Writes a schema or its backup, unless the file exists. */
  public void write(TableSchema schema, Path file) throws IOException {
    folder.fs().createMetadata(file, schema.toString());
  }

  /** Adds the backups that are missing. The first release wrote none. */
  public void backUp() throws IOException {
    for (long id = latestId(); id >= 0; id--) {
      if (!io.exists(backupOf(id))) {
        write(read(pathOf(id)), backupOf(id));
      }
    }
  }

  public Map<String, Shape> typedFields() throws IOException {
    return typedFieldsOf(latest().logicalRowType());
  }

  /** Whether each typed column of the file is among the fields, with the same shape. */
  public boolean hasOnly(DataFile file, Map<String, Shape> fields) {
    return fields.entrySet().containsAll(typedFieldsOf(rowTypeOf(file)).entrySet());
  }

  private static Map<String, Shape> typedFieldsOf(RowType row) {
    Map<String, Shape> fields = new LinkedHashMap<>();
    row.getFields().stream()
        .skip(ParquetColumns.FIRST_TYPED_COLUMN)
        .forEach(column -> fields.put(column.name(), ParquetColumns.shapeOf(column.type())));
    return fields;
  }

  public void retain(Duration retention) throws IOException {
    set(RETENTION_KEY, spell(retention));
  }

  public void setIndexes(List<List<String>> paths) throws IOException {
    set(INDEXES_KEY, spell(paths));
  }

  /**
   * Records that the table is of format 2, so that an older release refuses it, and returns the id
   * of the latest schema. The caller must hold the table's lock, and have checked that no schema is
   * missing. This reads no snapshot, as a repair calls it while the latest one is damaged.
   */
  public long upgrade() throws IOException {
    TableSchema schema = latest();
    if (FORMAT_VERSION.equals(schema.options().get(FORMAT_VERSION_KEY))) {
      return schema.id();
    }
    backUp();
    addSchema(Collections.emptyMap(), Collections.singletonMap(FORMAT_VERSION_KEY, FORMAT_VERSION));
    return latestId();
  }

  private void set(String key, String value) throws IOException {
    change(Collections.emptyMap(), Collections.singletonMap(key, value));
  }

  private static String spell(Duration duration) {
    return duration.toMillis() + " ms";
  }

  private static String spell(List<List<String>> paths) {
    List<JsonObject> indexes = new ArrayList<>();
    paths.forEach(path -> indexes.add(new JsonObject().put("path", path)));
    return new JsonObject().put("indexes", indexes).toString();
  }

  /** Paimon's storage layer, which reads the manifests of format 1. */
  KeyValueFileStore openStore() throws IOException {
    TableSchema schema = latest();
    Map<String, String> options = new HashMap<>(schema.options());
    options.put(CoreOptions.PATH.key(), root.toString());
    return new KeyValueFileStore(
        io,
        new FileSystemSchemaManager(io, root),
        schema,
        false,
        CoreOptions.fromMap(options),
        schema.logicalPartitionType(),
        new RowType(PrimaryKeyFieldsExtractor.EXTRACTOR.keyFields(schema)),
        schema.logicalRowType(),
        PrimaryKeyFieldsExtractor.EXTRACTOR,
        DeduplicateMergeFunction.factory(),
        "documents",
        CatalogEnvironment.empty());
  }

  public void create(IdType idType, Map<String, Shape> fields, TableOptions options)
      throws IOException {
    Schema.Builder schema =
        Schema.newBuilder()
            .column(FieldNames.ID, idType == IdType.STRING ? DataTypes.STRING() : DataTypes.BYTES())
            .column(ParquetColumns.OVERFLOW, DataTypes.BYTES())
            .primaryKey(FieldNames.ID)
            .option(FORMAT_VERSION_KEY, FORMAT_VERSION)
            .option("bucket", Integer.toString(options.buckets()))
            .option(RETENTION_KEY, spell(options.retention()))
            .option(INDEXES_KEY, spell(options.indexes()));
    ParquetColumns.of(fields).forEach(schema::column);
    TableSchema created = TableSchema.create(0, schema.build());
    try {
      write(created, pathOf(0));
      write(created, backupOf(0));
    } catch (IOException e) {
      throw new FileTableException("Cannot create " + folder + ": " + e.getMessage(), e);
    }
  }

  public TableSchema latest() throws IOException {
    return readSupported(latestId());
  }

  /** As {@link #latest}, for work that does no harm if it misses a recent change by others. */
  public TableSchema lastSeen() throws IOException {
    OptionalLong seen = memory().schemaId();
    return seen.isPresent() ? readSupported(seen.getAsLong()) : latest();
  }

  /** Fails if a snapshot that names this schema is of a format that this release cannot read. */
  public void requireSupported(long id) throws IOException {
    if (id > memory().schemaId().orElse(id)) {
      latest();
    }
  }

  private TableMemory memory() {
    return folder.fs().memoryOf(root);
  }

  private TableSchema readSupported(long id) throws IOException {
    Path file = pathOf(id);
    TableSchema schema;
    try {
      schema = read(file);
    } catch (DamagedFileException e) {
      if (io.exists(root) && folder.isCurrent(uuid)) {
        throw e;
      }
      throw new FileTableException(
          "Cannot open " + folder + ": its files in " + root + " are gone.", e);
    }
    String version = schema.options().get(FORMAT_VERSION_KEY);
    if (!FORMAT_VERSION.equals(version) && !EARLIER_FORMAT_VERSION.equals(version)) {
      throw new FileTableException(
          String.format(
              "Cannot open %s: it has format version %s, and this release reads up to %s."
                  + " Use a newer release. The version is recorded in %s.",
              folder, version, FORMAT_VERSION, file));
    }
    memory().sawSchema(id, retentionOf(schema));
    return schema;
  }

  /** Records each of the fields that the schema lacks. */
  public void declare(Map<String, Shape> fields) throws IOException {
    Map<String, DataType> columns = ParquetColumns.of(fields);
    if (!lastSeen().fieldNames().containsAll(columns.keySet())) {
      change(columns, Collections.emptyMap());
    }
  }

  private void change(Map<String, DataType> columns, Map<String, String> options)
      throws IOException {
    // If the file of a later schema is missing, its id must not be given to the new one.
    requirePresent(usedSchemaId.get());
    folder.fs().exclusively(root, () -> addSchema(columns, options));
  }

  /** Adds the next schema, unless the latest already has these columns and options. */
  private void addSchema(Map<String, DataType> columns, Map<String, String> options)
      throws IOException {
    // This repeats only when another process has added a schema first.
    while (true) {
      TableSchema latest = latest();
      TableSchema next = next(latest, columns, options);
      if (next.fields().equals(latest.fields()) && next.options().equals(latest.options())) {
        return;
      }
      if (folder.fs().createMetadata(pathOf(next.id()), next.toString())) {
        memory().sawSchema(next.id(), retentionOf(next));
        write(next, backupOf(next.id()));
        return;
      } else if (latestId() == latest.id()) {
        throw new IOException("the file " + pathOf(next.id()) + " cannot be written.");
      }
    }
  }

  private static TableSchema next(
      TableSchema latest, Map<String, DataType> columns, Map<String, String> options) {
    List<DataField> fields = new ArrayList<>(latest.fields());
    Set<String> known = new HashSet<>(latest.fieldNames());
    AtomicInteger fieldId = new AtomicInteger(latest.highestFieldId());
    columns.forEach(
        (name, type) -> {
          if (!known.contains(name)) {
            int id = fieldId.incrementAndGet();
            fields.add(new DataField(id, name, ReassignFieldId.reassign(type, fieldId)));
          }
        });
    Map<String, String> all = new HashMap<>(latest.options());
    all.putAll(options);
    return new TableSchema(
        latest.id() + 1,
        fields,
        fieldId.get(),
        latest.partitionKeys(),
        latest.primaryKeys(),
        all,
        latest.comment());
  }
}
