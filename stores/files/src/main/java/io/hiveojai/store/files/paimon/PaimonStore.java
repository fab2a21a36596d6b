package io.hiveojai.store.files.paimon;

import io.hiveojai.store.TableOptions;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.DataFileOutput;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdType;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.KeyValueFileStore;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.format.FileFormat;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.apache.paimon.io.KeyValueFileWriterFactory;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.mergetree.compact.DeduplicateMergeFunction;
import org.apache.paimon.operation.FileStoreCommit;
import org.apache.paimon.schema.SchemaManager;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.CatalogEnvironment;
import org.apache.paimon.table.ExpireSnapshotsImpl;
import org.apache.paimon.table.FileStoreTableFactory;
import org.apache.paimon.table.PrimaryKeyTableUtils.PrimaryKeyFieldsExtractor;
import org.apache.paimon.types.RowType;

/**
 * Paimon's storage layer for one table. It brings its own key comparator: Paimon would generate one
 * with a bundled Scala library and compiler, at a cost of megabytes in the JAR and of a slow start
 * in every task.
 */
public final class PaimonStore extends KeyValueFileStore {

  private final IdType idType;

  /** {@code settings} are Paimon options for this use alone; they are not stored. */
  PaimonStore(
      PaimonSchemas schemas,
      FileIO io,
      Path root,
      TableSchema schema,
      Map<String, String> settings,
      CatalogEnvironment environment) {
    this(io, schemas.manager(), withSettings(schema, root, settings), environment);
  }

  private PaimonStore(
      FileIO io, SchemaManager schemas, TableSchema schema, CatalogEnvironment environment) {
    super(
        io,
        schemas,
        schema,
        false,
        CoreOptions.fromMap(schema.options()),
        schema.logicalPartitionType(),
        keyTypeOf(schema),
        schema.logicalRowType(),
        PrimaryKeyFieldsExtractor.EXTRACTOR,
        DeduplicateMergeFunction.factory(),
        "documents",
        environment);
    idType = PaimonSchemas.idTypeOf(schema);
  }

  public IdType idType() {
    return idType;
  }

  RowType rowType() {
    return schema.logicalRowType();
  }

  public int buckets() {
    return options.bucket();
  }

  public TableOptions tableOptions() {
    return PaimonSchemas.optionsOf(schema);
  }

  DataFile fileOf(ManifestEntry entry) {
    return new DataFile(fileIO, options.path(), entry.bucket(), entry.file());
  }

  /** Reads what {@link DataFile#write} wrote, as files in this store's folder. */
  public List<DataFile> readFiles(DataInputStream in) throws IOException {
    return DataFile.read(fileIO, options.path(), in);
  }

  /** Deletes the snapshots before {@code until}, and the files that no later one needs. */
  public void expireSnapshots(long earliest, long until) {
    new ExpireSnapshotsImpl(
            snapshotManager(), changelogManager(), newSnapshotDeletion(), newTagManager(), null)
        .expireUntil(earliest, until);
  }

  @Override
  public Comparator<InternalRow> newKeyComparator() {
    return idType == IdType.STRING
        ? (left, right) -> left.getString(0).compareTo(right.getString(0))
        : (left, right) -> IdRange.compare(left.getBinary(0), right.getBinary(0));
  }

  KeyValueFileWriterFactory newFileWriters(int bucket) {
    return KeyValueFileWriterFactory.builder(
            DataFileOutput.on(fileIO),
            schema.id(),
            keyTypeOf(schema),
            rowType(),
            FileFormat.fileFormat(options),
            format -> pathFactory(),
            options.targetFileSize(true))
        .build(BinaryRow.EMPTY_ROW, bucket, options);
  }

  FileStoreCommit newCommit(String user) {
    return newCommit(user, FileStoreTableFactory.create(fileIO, options.path(), schema));
  }

  private static RowType keyTypeOf(TableSchema schema) {
    return new RowType(PrimaryKeyFieldsExtractor.EXTRACTOR.keyFields(schema));
  }

  private static TableSchema withSettings(
      TableSchema schema, Path root, Map<String, String> settings) {
    Map<String, String> options = new HashMap<>(schema.options());
    options.put(CoreOptions.PATH.key(), root.toString());
    options.putAll(settings);
    return schema.copy(options);
  }
}
