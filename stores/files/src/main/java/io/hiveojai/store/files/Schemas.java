package io.hiveojai.store.files;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.id.IdType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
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
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;

/** A table's Paimon schema: the id, the overflow column, then one typed column for each field. */
final class Schemas {
  static final int ID_COLUMN = 0;
  static final int OVERFLOW_COLUMN = 1;
  static final int FIRST_TYPED_COLUMN = 2;

  static final String OVERFLOW = ColumnTypes.RESERVED_PREFIX + "overflow";

  private static final String RETENTION_KEY = "snapshot.time-retained";
  private static final String FORMAT_VERSION_KEY = "hive-ojai.format-version";
  private static final String FORMAT_VERSION = "1";

  private static final String SCHEMA = "schema-";

  /** Without its schema no version can be read, so each has a copy for a repair to put back. */
  private static final String BACKUP = "backup-";

  private final TableFolder folder;
  private final UUID uuid;
  private final Path root;
  private final SchemaManager manager;
  private final Map<Long, RowType> rowTypes = new ConcurrentHashMap<>();

  Schemas(TableFolder folder, UUID uuid) {
    this.folder = folder;
    this.uuid = uuid;
    root = folder.filesOf(uuid);
    manager = new FileSystemSchemaManager(folder.volume().io(), root);
  }

  static IdType idTypeOf(TableSchema schema) {
    boolean text = schema.fields().get(ID_COLUMN).type().equals(DataTypes.STRING().notNull());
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
  RowType rowTypeOf(DataFile file) {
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

  Path pathOf(long id) {
    return new Path(schemaFolder(), SCHEMA + id);
  }

  Path backupOf(long id) {
    return new Path(schemaFolder(), BACKUP + id);
  }

  Path schemaFolder() {
    return new Path(root, "schema");
  }

  /** The highest id that has a schema or a backup, or 0 if none has. */
  long latestId() throws IOException {
    NavigableSet<Long> ids = folder.volume().listNumbers(schemaFolder(), SCHEMA, BACKUP);
    return ids.isEmpty() ? 0 : ids.last();
  }

  TableSchema read(Path file) throws IOException {
    return DamagedFileException.reading(
        file,
        () -> {
          TableSchema schema = TableSchema.fromJson(folder.volume().io().readFileUtf8(file));
          if (!file.getName().endsWith("-" + schema.id())
              || !schema.options().containsKey(FORMAT_VERSION_KEY)) {
            throw DamagedFileException.damaged(file, "it does not describe this table");
          }
          return schema;
        });
  }

  void requirePresent(long id) throws IOException {
    if (!folder.volume().io().exists(pathOf(id))) {
      throw new DamagedFileException(pathOf(id), "is missing");
    }
  }

  /** Writes a schema or its backup, unless the file exists. */
  void write(TableSchema schema, Path file) throws IOException {
    FileIO io = folder.volume().io();
    if (!io.tryToWriteAtomic(file, schema.toString()) && !io.exists(file)) {
      throw new IOException("the file " + file + " cannot be written.");
    }
  }

  /** The first release wrote no backups. */
  void backUp() throws IOException {
    for (long id = latestId(); id >= 0; id--) {
      if (!folder.volume().io().exists(backupOf(id))) {
        write(read(pathOf(id)), backupOf(id));
      }
    }
  }

  boolean hasOnly(DataFile file, Map<String, Shape> fields) {
    return rowTypeOf(file).getFields().stream()
        .skip(FIRST_TYPED_COLUMN)
        .allMatch(column -> ColumnTypes.shapeOf(column.type()).equals(fields.get(column.name())));
  }

  void retain(Duration retention) throws IOException {
    folder
        .volume()
        .exclusively(
            root,
            () ->
                change(
                    Collections.singletonList(
                        SchemaChange.setOption(RETENTION_KEY, spell(retention)))));
  }

  private static String spell(Duration duration) {
    return duration.toMillis() + " ms";
  }

  SchemaManager manager() {
    return manager;
  }

  void create(IdType idType, Map<String, Shape> fields, TableOptions options) throws IOException {
    Schema.Builder schema =
        Schema.newBuilder()
            .column(FieldNames.ID, idType == IdType.STRING ? DataTypes.STRING() : DataTypes.BYTES())
            .column(OVERFLOW, DataTypes.BYTES())
            .primaryKey(FieldNames.ID)
            .option(FORMAT_VERSION_KEY, FORMAT_VERSION)
            .option("bucket", Integer.toString(options.buckets()))
            .option(RETENTION_KEY, spell(options.retention()))
            .option("merge-engine", "deduplicate")
            // Readers take the order of writes from the stamp that a commit gives each file.
            .option("sequence.snapshot-ordering", "true")
            .option("write-only", "true")
            .option("file.format", "parquet")
            .option("data-file.thin-mode", "true")
            // Codecs in pure Java: a native library loads into only one session's class loader.
            .option("file.compression", "lz4_raw")
            .option("manifest.compression", "deflate");
    ColumnTypes.of(fields).forEach(schema::column);
    try {
      TableSchema created = manager.createTable(schema.build());
      write(created, backupOf(created.id()));
    } catch (Exception e) {
      OutOfMemory.rethrowFrom(e);
      throw new IOException("Cannot create " + folder + ": " + e.getMessage(), e);
    }
  }

  TableSchema latest() throws IOException {
    Path file = pathOf(latestId());
    TableSchema schema;
    try {
      schema = read(file);
    } catch (DamagedFileException e) {
      if (folder.volume().io().exists(root) && folder.isCurrent(uuid)) {
        throw e;
      }
      throw new IOException("Cannot open " + folder + ": its files in " + root + " are gone.", e);
    }
    String version = schema.options().get(FORMAT_VERSION_KEY);
    if (!FORMAT_VERSION.equals(version)) {
      throw new IOException(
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
      folder.volume().exclusively(root, () -> change(additions(latest(), fields)));
      schema = latest();
    }
    return schema;
  }

  private static List<SchemaChange> additions(TableSchema schema, Map<String, Shape> fields) {
    List<SchemaChange> changes = new ArrayList<>();
    List<String> present = schema.fieldNames();
    ColumnTypes.of(fields)
        .forEach(
            (name, type) -> {
              if (!present.contains(name)) {
                changes.add(SchemaChange.addColumn(name, type));
              }
            });
    return changes;
  }

  private void change(List<SchemaChange> changes) throws IOException {
    if (changes.isEmpty()) {
      return;
    }
    // The id of a schema that has been removed must not be given to another one.
    requirePresent(latestId());
    Optional<Snapshot> last = new Snapshots(folder.volume(), root).latest();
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
      throw new IOException("Cannot change the schema of " + folder + ": " + e.getMessage(), e);
    }
  }
}
