package io.hiveojai.store.files.table;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.FileEntries;
import io.hiveojai.store.files.format.JsonObject;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.fs.MetadataChecksum;
import io.hiveojai.store.files.fs.TableFolder;
import io.hiveojai.store.files.paimon.PaimonManifests;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.paimon.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes which data files a snapshot has. A snapshot names at most one manifest, and
 * itself lists how its files differ from that. So a small commit writes little, whatever the size
 * of the table.
 */
public final class Manifests {
  /** A snapshot that would differ from its manifest in more files than this gets a new one. */
  private static final int MOST_DIFFERENCES = 32;

  private static final String MANIFEST = "manifest";
  private static final String REMOVED = "removed";

  /** Shared, because Hive opens a table again each time that one query asks for its size. */
  private static final Cache<Path, Listing> SHARED = newCache();

  private final FileTable table;

  /** By the path of a manifest, or of a manifest list of format 1. Neither is written twice. */
  private final Cache<Path, Listing> cache;

  private Manifests(FileTable table, Cache<Path, Listing> cache) {
    this.table = table;
    this.cache = cache;
  }

  static Manifests cached(FileTable table) {
    return new Manifests(table, SHARED);
  }

  /** Takes nothing from earlier reads, and so sees damage that was done since. */
  public static Manifests fresh(FileTable table) {
    return new Manifests(table, newCache());
  }

  private static Cache<Path, Listing> newCache() {
    return CacheBuilder.newBuilder().softValues().maximumSize(64).build();
  }

  public List<DataFile> filesAt(Snapshot snapshot) throws IOException {
    Map<String, DataFile> files = new LinkedHashMap<>();
    // The cached files may belong to the file system of another user.
    listingOf(snapshot)
        .files
        .forEach((name, file) -> files.put(name, file.copy(table.io(), table.root(), file.stored)));
    if (!snapshot.isOfFormat1()) {
      DamagedFileException.reading(
          table.snapshots().pathOf(snapshot.id),
          () -> {
            snapshot.json.list(REMOVED, String.class).forEach(files::remove);
            FileEntries.in(snapshot.json, table.io(), table.root())
                .forEach(file -> files.put(file.name(), file));
            return files;
          });
    }
    return new ArrayList<>(files.values());
  }

  /** All files that a snapshot needs, apart from itself and the schemas. */
  public Set<Path> pathsOf(Snapshot snapshot) throws IOException {
    Set<Path> paths = new LinkedHashSet<>(listingOf(snapshot).manifests);
    for (DataFile file : filesAt(snapshot)) {
      file.storedFiles().forEach(stored -> paths.add(file.pathOf(stored)));
    }
    return paths;
  }

  /**
   * Completes a new snapshot with its files, and writes a manifest for it if need be.
   *
   * @param before the snapshot whose manifest it may share
   */
  public Snapshot complete(JsonObject header, List<DataFile> files, @Nullable Snapshot before)
      throws IOException {
    String manifest = null;
    Map<String, DataFile> removed = new LinkedHashMap<>();
    if (before != null && before.json.has(MANIFEST)) {
      manifest = before.json.text(MANIFEST);
      removed.putAll(listingOf(before).files);
    }
    List<DataFile> changed = new ArrayList<>();
    for (DataFile file : files) {
      DataFile listed = removed.remove(file.name());
      if (listed == null || !FileEntries.areAlike(listed, file)) {
        changed.add(file);
      }
    }
    if (changed.size() + removed.size() > MOST_DIFFERENCES) {
      manifest = "files-" + UUID.randomUUID() + ".json";
      table.io().mkdirs(TableFolder.manifestsIn(table.root()));
      table.io().writeFile(pathOf(manifest), MetadataChecksum.addTo(listingText(files)), false);
      changed.clear();
      removed.clear();
    }
    header.put(MANIFEST, manifest).put(REMOVED, new ArrayList<>(removed.keySet()));
    return new Snapshot(FileEntries.addTo(header, changed));
  }

  private static String listingText(List<DataFile> files) {
    return FileEntries.addTo(new JsonObject(), files).toString();
  }

  private Path pathOf(String name) {
    return new Path(TableFolder.manifestsIn(table.root()), name);
  }

  private Listing listingOf(Snapshot snapshot) throws IOException {
    Path file = table.snapshots().pathOf(snapshot.id);
    if (!snapshot.isOfFormat1() && !snapshot.json.has(MANIFEST)) {
      return new Listing(Collections.emptyList(), Collections.emptyList());
    }
    String member = snapshot.isOfFormat1() ? "deltaManifestList" : MANIFEST;
    Path key = pathOf(DamagedFileException.reading(file, () -> snapshot.json.text(member)));
    Listing listing = cache.getIfPresent(key);
    if (listing == null && snapshot.isOfFormat1()) {
      PaimonManifests old =
          new PaimonManifests(table.fs(), table.root(), table.schemas(), snapshot.json, file);
      listing = new Listing(old.paths, old.files);
    } else if (listing == null) {
      listing = DamagedFileException.reading(key, () -> read(key));
    }
    cache.put(key, listing);
    return listing;
  }

  private Listing read(Path manifest) throws IOException {
    JsonObject json = JsonObject.parse(table.io().readFileUtf8(manifest));
    return new Listing(
        Collections.singletonList(manifest), FileEntries.in(json, table.io(), table.root()));
  }

  /** Some manifests, and the data files that they list. */
  private static final class Listing {
    final List<Path> manifests;
    final Map<String, DataFile> files = new LinkedHashMap<>();

    Listing(List<Path> manifests, List<DataFile> listed) {
      this.manifests = manifests;
      listed.forEach(file -> files.put(file.name(), file));
    }
  }
}
