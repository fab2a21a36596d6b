package io.hiveojai.store.files.paimon;

import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.JsonObject;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.fs.StoreFileSystem;
import io.hiveojai.store.files.fs.TableFolder;
import io.hiveojai.store.files.parquet.ParquetColumns;
import io.hiveojai.store.files.section.StoredFile;
import io.hiveojai.store.id.IdRange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.paimon.KeyValueFileStore;
import org.apache.paimon.data.BinaryArray;
import org.apache.paimon.fs.Path;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.manifest.FileEntry;
import org.apache.paimon.manifest.FileKind;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.manifest.ManifestFileMeta;

/**
 * Reads which data files a snapshot of format 1 has. It checks the counts that the snapshot and its
 * manifest lists record, as a manifest can be cut short and still be valid Avro.
 */
public final class PaimonManifests {
  /** The manifest lists and the manifests that were read. */
  public final List<Path> paths = new ArrayList<>();

  public final List<DataFile> files = new ArrayList<>();

  private final StoreFileSystem fs;
  private final Path root;
  private final KeyValueFileStore store;

  /** Reads the manifests of the snapshot, which has this content and this path. */
  public PaimonManifests(
      StoreFileSystem fs, Path root, PaimonSchemas schemas, JsonObject snapshot, Path file)
      throws IOException {
    this.fs = fs;
    this.root = root;
    store = schemas.openStore();
    Map<FileEntry.Identifier, ManifestEntry> merged = new LinkedHashMap<>();
    for (String list : Arrays.asList("baseManifestList", "deltaManifestList")) {
      for (ManifestFileMeta manifest : list(snapshot, list, file)) {
        DamagedFileException.reading(pathOf(manifest.fileName()), () -> merge(manifest, merged));
      }
    }
    for (ManifestEntry entry : merged.values()) {
      if (entry.kind() == FileKind.ADD) {
        files.add(fileOf(entry));
      }
    }
    if (DataFile.rowsOf(files) != snapshot.number("totalRecordCount", -1)) {
      throw DamagedFileException.damaged(
          file, "its count of rows differs from that of its manifests");
    }
  }

  private Path pathOf(String name) {
    return new Path(TableFolder.manifestsIn(root), name);
  }

  private List<ManifestFileMeta> list(JsonObject snapshot, String member, Path snapshotFile)
      throws IOException {
    String name = DamagedFileException.reading(snapshotFile, () -> snapshot.text(member));
    Path file = pathOf(name);
    paths.add(file);
    return DamagedFileException.reading(
        file,
        () -> {
          long length = fs.lengthOf(file);
          long size = snapshot.number(member + "Size", length);
          if (length != size) {
            throw DamagedFileException.damaged(
                file,
                String.format("it has %s bytes, where %s records %s", length, snapshotFile, size));
          }
          return store.manifestListFactory().create().read(name, length);
        });
  }

  private List<ManifestEntry> merge(
      ManifestFileMeta manifest, Map<FileEntry.Identifier, ManifestEntry> merged)
      throws IOException {
    Path file = pathOf(manifest.fileName());
    paths.add(file);
    List<ManifestEntry> entries =
        store.manifestFileFactory().create().read(manifest.fileName(), manifest.fileSize());
    if (entries.size() != manifest.numAddedFiles() + manifest.numDeletedFiles()) {
      throw DamagedFileException.damaged(file, "it lacks entries that its manifest list counts");
    }
    for (ManifestEntry entry : entries) {
      if (entry.totalBuckets() != store.options().bucket()) {
        throw DamagedFileException.damaged(
            file, "it and the table's schema give different numbers of buckets");
      }
      DataFile listed = fileOf(entry);
      if (IdRange.compare(listed.firstId, listed.lastId) > 0
          || listed.sequenceNumber() != entry.file().maxSequenceNumber()) {
        throw DamagedFileException.damaged(file, "its entry for " + listed.name() + " is invalid");
      }
    }
    FileEntry.mergeEntries(entries, merged);
    return entries;
  }

  private DataFile fileOf(ManifestEntry entry) {
    DataFileMeta meta = entry.file();
    // Paimon's BinaryRow stores a string and a byte array alike, so this suits both id types.
    DataFile.Rows rows =
        new DataFile.Rows(
            meta.rowCount(),
            meta.deleteRowCount().orElse(0L),
            0,
            meta.minKey().getBinary(0),
            meta.maxKey().getBinary(0));
    DataFile.Parquet parquet = new DataFile.Parquet(meta.schemaId(), hasOverflow(meta));
    StoredFile stored = new StoredFile(meta.fileName(), meta.fileSize(), 0);
    return new DataFile(fs.io(), root, entry.bucket(), stored, rows, parquet)
        .withSequenceNumber(meta.minSequenceNumber());
  }

  /** False only if the file's statistics show that the overflow is NULL in every row. */
  private static boolean hasOverflow(DataFileMeta meta) {
    BinaryArray nulls = meta.valueStats().nullCounts();
    return meta.valueStatsCols() != null
        || nulls.size() <= ParquetColumns.OVERFLOW_COLUMN
        || nulls.isNullAt(ParquetColumns.OVERFLOW_COLUMN)
        || nulls.getLong(ParquetColumns.OVERFLOW_COLUMN) != meta.rowCount();
  }
}
