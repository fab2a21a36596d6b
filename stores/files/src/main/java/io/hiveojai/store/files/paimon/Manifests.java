package io.hiveojai.store.files.paimon;

import io.hiveojai.function.IOSupplier;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.id.IdRange;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.paimon.Snapshot;
import org.apache.paimon.fs.Path;
import org.apache.paimon.manifest.FileEntry;
import org.apache.paimon.manifest.FileKind;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.manifest.ManifestFileMeta;
import org.apache.paimon.manifest.ManifestList;
import org.apache.paimon.utils.Pair;
import org.jspecify.annotations.Nullable;

/**
 * Reads which data files a snapshot has. It checks the counts that the snapshot and its manifest
 * lists record, as a manifest without a checksum can be cut short and still be valid Avro.
 */
public final class Manifests {
  /** Shared, because Hive opens a table again each time that one query asks for its size. */
  private static final Cache SHARED = new Cache();

  private final PaimonTable table;
  private final Cache cache;

  private Manifests(PaimonTable table, Cache cache) {
    this.table = table;
    this.cache = cache;
  }

  static Manifests cached(PaimonTable table) {
    return new Manifests(table, SHARED);
  }

  /** Takes nothing from earlier reads, and so sees damage that was done since. */
  public static Manifests fresh(PaimonTable table) {
    return new Manifests(table, new Cache());
  }

  static Path folderIn(Path root) {
    return new Path(root, "manifest");
  }

  private Path pathOf(String name) {
    return new Path(folderIn(table.root()), name);
  }

  public List<DataFile> filesAt(Snapshot snapshot) throws IOException {
    List<DataFile> files = filesIn(listedBy(snapshot));
    if (DataFile.rowsOf(files) != snapshot.totalRecordCount()) {
      throw DamagedFileException.damaged(
          table.snapshots().pathOf(snapshot.id()),
          "its count of rows differs from that of its manifests");
    }
    return files;
  }

  public List<DataFile> filesAddedBy(Snapshot snapshot) throws IOException {
    return filesIn(list(snapshot, snapshot.deltaManifestList(), snapshot.deltaManifestListSize()));
  }

  private List<ManifestFileMeta> listedBy(Snapshot snapshot) throws IOException {
    List<ManifestFileMeta> manifests = new ArrayList<>();
    manifests.addAll(list(snapshot, snapshot.baseManifestList(), snapshot.baseManifestListSize()));
    manifests.addAll(
        list(snapshot, snapshot.deltaManifestList(), snapshot.deltaManifestListSize()));
    return manifests;
  }

  /** The manifest lists, manifests and data files of a snapshot. */
  public List<Path> pathsOf(Snapshot snapshot) throws IOException {
    List<Path> paths = new ArrayList<>();
    paths.add(pathOf(snapshot.baseManifestList()));
    paths.add(pathOf(snapshot.deltaManifestList()));
    listedBy(snapshot).forEach(manifest -> paths.add(pathOf(manifest.fileName())));
    filesAt(snapshot).forEach(file -> paths.add(file.path));
    return paths;
  }

  /** Writes the manifest lists for a new snapshot with the files of another, or with no files. */
  public Snapshot copyOf(
      @Nullable Snapshot source, long id, long timeMillis, @Nullable Map<String, String> properties)
      throws IOException {
    ManifestList lists = table.store().manifestListFactory().create();
    Pair<String, Long> base =
        lists.write(source == null ? Collections.emptyList() : listedBy(source));
    Pair<String, Long> delta = lists.write(Collections.emptyList());
    return new Snapshot(
        id,
        table.schemas().latestId(),
        base.getKey(),
        base.getValue(),
        delta.getKey(),
        delta.getValue(),
        /* changelogManifestList= */ null,
        /* changelogManifestListSize= */ null,
        /* indexManifest= */ null,
        /* commitUser= */ UUID.randomUUID().toString(),
        /* writerVersion= */ null,
        /* commitIdentifier= */ id,
        Snapshot.CommitKind.OVERWRITE,
        timeMillis,
        /* totalRecordCount= */ source == null ? 0 : source.totalRecordCount(),
        /* deltaRecordCount= */ 0,
        /* changelogRecordCount= */ null,
        /* watermark= */ null,
        /* statistics= */ null,
        properties,
        /* nextRowId= */ 0L,
        /* operation= */ null);
  }

  private List<ManifestFileMeta> list(Snapshot snapshot, String name, @Nullable Long size)
      throws IOException {
    Path file = pathOf(name);
    return cache.get(
        file,
        () -> {
          long length = table.fs().lengthOf(file);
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
        throw DamagedFileException.from(file, e);
      }
    }
    List<DataFile> files = new ArrayList<>();
    for (ManifestEntry entry : merged.values()) {
      if (entry.kind() == FileKind.ADD) {
        files.add(store.fileOf(entry));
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

    for (ManifestEntry entry : entries) {
      if (entry.totalBuckets() != store.buckets()) {
        throw DamagedFileException.damaged(
            file, "it and the table's schema give different numbers of buckets");
      }
      DataFile listed = store.fileOf(entry);
      if (IdRange.compare(listed.firstId, listed.lastId) > 0
          || listed.sequenceNumber() != listed.meta.maxSequenceNumber()) {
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
