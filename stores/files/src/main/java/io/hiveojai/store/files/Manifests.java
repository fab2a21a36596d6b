package io.hiveojai.store.files;

import io.hiveojai.function.IOSupplier;
import io.hiveojai.store.id.IdRange;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.paimon.Snapshot;
import org.apache.paimon.fs.Path;
import org.apache.paimon.manifest.FileEntry;
import org.apache.paimon.manifest.FileKind;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.manifest.ManifestFileMeta;
import org.jspecify.annotations.Nullable;

/**
 * Reads which data files a snapshot has. It checks the counts that the snapshot and its manifest
 * lists record, as a manifest without a checksum can be cut short and still be valid Avro.
 */
final class Manifests {
  /** Hive opens a table anew each time that it asks for its size, several times for one query. */
  private static final Cache SHARED = new Cache();

  private final TableFiles table;
  private final Cache cache;

  private Manifests(TableFiles table, Cache cache) {
    this.table = table;
    this.cache = cache;
  }

  static Manifests cached(TableFiles table) {
    return new Manifests(table, SHARED);
  }

  /** Takes nothing from earlier reads, and so sees damage that was done since. */
  static Manifests fresh(TableFiles table) {
    return new Manifests(table, new Cache());
  }

  static Path folderIn(Path root) {
    return new Path(root, "manifest");
  }

  Path pathOf(String name) {
    return new Path(folderIn(table.root()), name);
  }

  List<DataFile> filesAt(Snapshot snapshot) throws IOException {
    List<DataFile> files = filesIn(listedBy(snapshot));
    if (DataFile.rowsOf(files) != snapshot.totalRecordCount()) {
      throw DamagedFileException.damaged(
          table.snapshots().pathOf(snapshot.id()),
          "its count of rows differs from that of its manifests");
    }
    return files;
  }

  List<DataFile> filesAddedBy(Snapshot snapshot) throws IOException {
    return filesIn(list(snapshot, snapshot.deltaManifestList(), snapshot.deltaManifestListSize()));
  }

  List<ManifestFileMeta> listedBy(Snapshot snapshot) throws IOException {
    List<ManifestFileMeta> manifests = new ArrayList<>();
    manifests.addAll(list(snapshot, snapshot.baseManifestList(), snapshot.baseManifestListSize()));
    manifests.addAll(
        list(snapshot, snapshot.deltaManifestList(), snapshot.deltaManifestListSize()));
    return manifests;
  }

  /** The manifest lists, manifests and data files of a snapshot. */
  List<Path> pathsOf(Snapshot snapshot) throws IOException {
    List<Path> paths = new ArrayList<>();
    paths.add(pathOf(snapshot.baseManifestList()));
    paths.add(pathOf(snapshot.deltaManifestList()));
    listedBy(snapshot).forEach(manifest -> paths.add(pathOf(manifest.fileName())));
    filesAt(snapshot).forEach(file -> paths.add(file.path));
    return paths;
  }

  private List<ManifestFileMeta> list(Snapshot snapshot, String name, @Nullable Long size)
      throws IOException {
    Path file = pathOf(name);
    return cache.get(
        file,
        () -> {
          long length = table.volume().lengthOf(file);
          if (size != null && length != size) {
            throw DamagedFileException.damaged(
                file,
                String.format(
                    "it has %s bytes, where %s records %s",
                    length, table.snapshots().pathOf(snapshot.id()), size));
          }
          return table.store().manifestListFactory().create().read(name, length);
        });
  }

  private List<DataFile> filesIn(List<ManifestFileMeta> manifests) throws IOException {
    PaimonStore store = table.store();
    Map<FileEntry.Identifier, ManifestEntry> merged = new LinkedHashMap<>();
    for (ManifestFileMeta manifest : manifests) {
      Path file = pathOf(manifest.fileName());
      List<ManifestEntry> entries = cache.get(file, () -> entriesOf(manifest));
      try {
        FileEntry.mergeEntries(entries, merged);
      } catch (RuntimeException e) {
        throw DamagedFileException.blame(file, e);
      }
    }
    List<DataFile> files = new ArrayList<>();
    for (ManifestEntry entry : merged.values()) {
      if (entry.kind() == FileKind.ADD) {
        files.add(new DataFile(store, entry.bucket(), entry.file()));
      }
    }
    return files;
  }

  private List<ManifestEntry> entriesOf(ManifestFileMeta manifest) throws IOException {
    PaimonStore store = table.store();
    Path file = pathOf(manifest.fileName());
    List<ManifestEntry> entries =
        store.manifestFileFactory().create().read(manifest.fileName(), manifest.fileSize());
    if (entries.size() != manifest.numAddedFiles() + manifest.numDeletedFiles()) {
      throw DamagedFileException.damaged(file, "it lacks entries that its manifest list counts");
    }
    int buckets = store.tableOptions().buckets();
    for (ManifestEntry entry : entries) {
      if (entry.totalBuckets() != buckets) {
        throw DamagedFileException.damaged(
            file, "it and the table's schema give different numbers of buckets");
      }
      DataFile listed = new DataFile(store, entry.bucket(), entry.file());
      if (IdRange.compare(listed.firstId, listed.lastId) > 0
          || listed.stamp() != listed.meta.maxSequenceNumber()) {
        throw DamagedFileException.damaged(file, "its entry for " + listed.name() + " is invalid");
      }
    }
    return entries;
  }

  /** The decoded content of the files that were read last. A path is never written twice. */
  private static final class Cache {
    private static final int FILES = 256;

    private final Map<Path, SoftReference<List<?>>> contents =
        Collections.synchronizedMap(
            new LinkedHashMap<Path, SoftReference<List<?>>>(FILES, 0.75f, true) {
              private static final long serialVersionUID = 1;

              @Override
              protected boolean removeEldestEntry(Map.Entry<Path, SoftReference<List<?>>> eldest) {
                return size() > FILES;
              }
            });

    @SuppressWarnings("unchecked") // A path is always decoded to the same type.
    <T> List<T> get(Path file, IOSupplier<List<T>> decode) throws IOException {
      SoftReference<List<?>> held = contents.get(file);
      List<?> content = held == null ? null : held.get();
      if (content == null) {
        content = DamagedFileException.reading(file, decode);
        contents.put(file, new SoftReference<>(content));
      }
      return (List<T>) content;
    }
  }
}
