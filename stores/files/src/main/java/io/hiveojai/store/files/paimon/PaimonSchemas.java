package io.hiveojai.store.files.paimon;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.DataFileColumns;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.fs.FileTableException;
import io.hiveojai.store.files.fs.OutOfMemory;
import io.hiveojai.store.files.fs.TableFolder;
import io.hiveojai.store.id.IdType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.Snapshot;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.apache.paimon.schema.FileSystemSchemaManager;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.schema.SchemaManager;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;

/** Reads and changes a table's Paimon schemas, whose columns {@link DataFileColumns} describes. */
public final class PaimonSchemas {

  private static final String RETENTION_KEY = "snapshot.time-retained";
  private static final String FORMAT_VERSION_KEY = "hive-ojai.format-version";
  private static final String FORMAT_VERSION = "1";

  private static final String SCHEMA = "schema-";

  /** Without its schema no version can be read, so each has a copy for a repair to put back. */
  private static final String BACKUP = "backup-";

  private final TableFolder folder;
  private final UUID uuid;
  private final Path root;
  private final FileIO io;
  private final SchemaManager manager;
  private final Map<Long, RowType> rowTypes = new ConcurrentHashMap<>();

  public PaimonSchemas(TableFolder folder, UUID uuid) {
    this.folder = folder;
    this.uuid = uuid;
    root = folder.filesOf(uuid);
    io = folder.fs().io();
    manager = new FileSystemSchemaManager(io, root);
  }

  static IdType idTypeOf(TableSchema schema) {
    boolean text =
        schema.fields().get(DataFileColumns.ID_COLUMN).type().equals(DataTypes.STRING().notNull());
    return text ? IdType.STRING : IdType.BINARY;
  }

  static TableOptions optionsOf(TableSchema schema) {
    CoreOptions options = CoreOptions.fromMap(schema.options());
    return new TableOptions(
        options.bucket(),
        schema.options().containsKey(RETENTION_KEY)
            ? options.snapshotTimeRetain()
            : TableOptions.DEFAULT.retention());
  }

  /** The columns that a file was written with. */
  public RowType rowTypeOf(DataFile file) {
    return rowTypes.computeIfAbsent(
        file.meta.schemaId(),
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
    if (!io.exists(pathOf(id))) {
      throw new DamagedFileException(pathOf(id), "is missing");
    }
  }

  /** Writes a schema or its backup, unless the file exists. */
  public void write(TableSchema schema, Path file) throws IOException {
    if (!io.tryToWriteAtomic(file, schema.toString()) && !io.exists(file)) {
      throw new IOException("the file " + file + " cannot be written.");
    }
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
        .skip(DataFileColumns.FIRST_TYPED_COLUMN)
        .forEach(column -> fields.put(column.name(), DataFileColumns.shapeOf(column.type())));
    return fields;
  }

  public void retain(Duration retention) throws IOException {
    SchemaChange option = SchemaChange.setOption(RETENTION_KEY, spell(retention));
    folder.fs().exclusively(root, () -> change(Collections.singletonList(option)));
  }

  private static String spell(Duration duration) {
    return duration.toMillis() + " ms";
  }

  SchemaManager manager() {
    return manager;
  }

  public void create(IdType idType, Map<String, Shape> fields, TableOptions options)
      throws IOException {
    Schema.Builder schema =
        Schema.newBuilder()
            .column(FieldNames.ID, idType == IdType.STRING ? DataTypes.STRING() : DataTypes.BYTES())
            .column(DataFileColumns.OVERFLOW, DataTypes.BYTES())
            .primaryKey(FieldNames.ID)
            .option(FORMAT_VERSION_KEY, FORMAT_VERSION)
            .option("bucket", Integer.toString(options.buckets()))
            .option(RETENTION_KEY, spell(options.retention()))
            .option("merge-engine", "deduplicate")
            // Makes other engines order rows by the sequence numbers in the manifests.
            .option("sequence.snapshot-ordering", "true")
            .option("write-only", "true")
            .option("file.format", "parquet")
            .option("data-file.thin-mode", "true")
            // These codecs are pure Java. A native library loads into only one Hive session.
            .option("file.compression", "lz4_raw")
            .option("manifest.compression", "deflate");
    DataFileColumns.of(fields).forEach(schema::column);
    try {
      TableSchema created = manager.createTable(schema.build());
      write(created, backupOf(created.id()));
    } catch (Exception e) {
      OutOfMemory.rethrowFrom(e);
      throw new FileTableException("Cannot create " + folder + ": " + e.getMessage(), e);
    }
  }

  public TableSchema latest() throws IOException {
    Path file = pathOf(latestId());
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
    if (!FORMAT_VERSION.equals(version)) {
      throw new FileTableException(
          String.format(
              "Cannot open %s: it has format version %s, and this release reads version %s."
                  + " Use a newer release. The version is recorded in %s.",
              folder, version, FORMAT_VERSION, file));
    }
    return schema;
  }

  /** The latest schema, after adding a column for each of the fields that has none. */
  TableSchema latestWith(Map<String, Shape> fields) throws IOException {
    TableSchema schema = latest();
    while (!additions(schema, fields).isEmpty()) {
      folder.fs().exclusively(root, () -> change(additions(latest(), fields)));
      schema = latest();
    }
    return schema;
  }

  private static List<SchemaChange> additions(TableSchema schema, Map<String, Shape> fields) {
    Map<String, DataType> missing = DataFileColumns.of(fields);
    schema.fieldNames().forEach(missing::remove);
    List<SchemaChange> changes = new ArrayList<>();
    missing.forEach((name, type) -> changes.add(SchemaChange.addColumn(name, type)));
    return changes;
  }

  private void change(List<SchemaChange> changes) throws IOException {
    if (changes.isEmpty()) {
      return;
    }
    // If the latest schema's file is missing, Paimon would give its id to the new schema.
    requirePresent(latestId());
    Optional<Snapshot> last = new Snapshots(folder.fs(), root).latest();
    if (last.isPresent()) {
      requirePresent(last.get().schemaId());
    }
    try {
      TableSchema changed = manager.commitChanges(changes);
      write(changed, backupOf(changed.id()));
    } catch (Catalog.ColumnAlreadyExistException addedByAnotherTask) {
      // The caller looks again at what is still missing.
      return;
    } catch (Exception e) {
      OutOfMemory.rethrowFrom(e);
      throw new FileTableException(
          "Cannot change the schema of " + folder + ": " + e.getMessage(), e);
    }
  }
}
