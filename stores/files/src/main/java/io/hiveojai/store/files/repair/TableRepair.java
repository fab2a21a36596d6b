package io.hiveojai.store.files.repair;

import io.hiveojai.store.DamageReport;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.JsonObject;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.index.IndexWriter;
import io.hiveojai.store.files.paimon.PaimonSchemas;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.files.table.Snapshot;
import io.hiveojai.store.files.table.Snapshots;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.FileStatus;
import org.apache.paimon.fs.Path;
import org.apache.paimon.schema.TableSchema;

/**
 * Takes the damaged versions out of a table. It moves files aside and deletes nothing, and it can
 * be run again if it is interrupted.
 *
 * <p>A version's number is never used twice, because readers and writers may hold it. So a damaged
 * snapshot is replaced by a placeholder that refuses to be read, and a rollback is a new version. A
 * placeholder lists the files of the intact version before it, which keeps them from expiring.
 *
 * <p>A damaged index costs no version, and nor does a deletion vector that can be worked out again.
 */
public final class TableRepair {
  private final FileTable table;
  private final Snapshots snapshots;
  private final FileIO io;
  private final Path aside;
  private boolean anySetAside;

  public TableRepair(FileTable table) {
    this.table = table;
    snapshots = table.snapshots();
    io = table.io();
    // Hadoop allows no colon in a name.
    aside = new Path(table.root(), "damaged/" + Instant.now().toString().replace(":", ""));
  }

  public DamageReport run() throws IOException {
    TableInspection schemas = TableInspection.ofSchemas(table);
    table.fs().exclusively(table.root(), () -> restoreSchemas(schemas.damage));
    TableInspection found = TableInspection.of(table);
    if (found.hasDamagedSchema()) {
      throw noBackup(String.join(" ", found.damage.values()));
    }
    if (!found.damage.isEmpty()) {
      table.fs().exclusively(table.root(), () -> removeVersions(found));
    }
    DamageReport report = found.report();
    List<String> damage = new ArrayList<>(schemas.damage.values());
    damage.addAll(report.damage());
    return new DamageReport(
        damage, report.lost(), report.goesBackTo(), anySetAside ? aside.toString() : null);
  }

  /** If a schema or its backup is damaged, replaces it with a copy of the other. */
  private void restoreSchemas(Map<Path, String> damage) throws IOException {
    PaimonSchemas schemas = table.schemas();
    for (long id = schemas.latestId(); id >= 0; id--) {
      boolean schemaIsIntact = !damage.containsKey(schemas.pathOf(id));
      Path source = schemaIsIntact ? schemas.pathOf(id) : schemas.backupOf(id);
      Path target = schemaIsIntact ? schemas.backupOf(id) : schemas.pathOf(id);
      if (damage.containsKey(target)) {
        if (damage.containsKey(source) || !io.exists(source)) {
          throw noBackup(String.valueOf(damage.get(target)));
        }
        // Read first, so that a failure to read leaves the damage for the next repair to find.
        TableSchema intact = schemas.read(source);
        setAside(target);
        schemas.write(intact, target);
      }
    }
  }

  private static IOException noBackup(String damage) {
    return new IOException(
        damage + " The table has no whole copy of that schema, so put it back from a backup.");
  }

  private void removeVersions(TableInspection found) throws IOException {
    NavigableSet<Long> ids = snapshots.listIds();
    if (!ids.isEmpty() && ids.last() > found.lastId()) {
      throw overtaken();
    }
    Set<Path> unused = filesOfNoIntactVersion(found);
    // A deletion vector is put back first, because building an index reads it.
    replace(found, file -> !found.lostIndexes.contains(file) && !unused.contains(file));
    // The newest is replaced first, so that from then on no commit builds on a damaged version.
    for (long id : found.broken.descendingKeySet()) {
      Map.Entry<Long, Snapshot> before = found.intact.lowerEntry(id);
      if (before != null) {
        Snapshot intact = before.getValue();
        Optional<Snapshot> damaged = found.broken.getOrDefault(id, Optional.empty());
        long time = damaged.map(lost -> lost.timeMillis).orElse(intact.timeMillis + 1);
        Snapshot placeholder =
            copyOf(intact, Snapshot.asLost(header(id, time), intact.versionShown()));
        setAside(snapshots.pathOf(id));
        publish(placeholder);
      }
    }
    long latest = found.lastId();
    Snapshot last = found.intact.isEmpty() ? null : found.intact.lastEntry().getValue();
    List<DataFile> files = last == null ? new ArrayList<>() : table.manifests().filesAt(last);
    boolean reindexed = rebuildIndexes(files, found.lostIndexes);
    long now = System.currentTimeMillis();
    if (found.needsRollback()) {
      publish(table.manifests().complete(header(++latest, now), files, last));
    } else if (reindexed && last != null) {
      JsonObject header = header(++latest, Snapshot.Kind.COMPACT, now, last.staleBefore);
      publish(table.manifests().complete(header, files, last));
    }
    snapshots.markLatest(latest);
    // History now starts at the first intact version.
    long earliest = found.intact.isEmpty() ? latest : found.intact.firstKey();
    snapshots.markEarliest(earliest);
    for (long id : found.broken.headMap(earliest).keySet()) {
      setAside(snapshots.pathOf(id));
    }
    for (Path file : unused) {
      setAside(file);
    }
    // An index is dropped last, so that an interrupted repair still finds it damaged.
    replace(found, file -> found.lostIndexes.contains(file) && !unused.contains(file));
  }

  private void replace(TableInspection found, Predicate<Path> chosen) throws IOException {
    for (Map.Entry<Path, byte[]> file : found.replacements.entrySet()) {
      if (chosen.test(file.getKey())) {
        setAside(file.getKey());
        try (OutputStream out = io.newOutputStream(file.getKey(), false)) {
          out.write(file.getValue());
        }
        table.fs().sync(file.getKey().getParent());
      }
    }
  }

  /** Gives each of the files that has a lost index a new one. Returns whether there was any. */
  private boolean rebuildIndexes(List<DataFile> files, Set<Path> lost) throws IOException {
    boolean any = false;
    for (int i = 0; i < files.size(); i++) {
      DataFile file = files.get(i);
      DataFile.Index index = file.index();
      if (index != null && lost.contains(file.pathOf(index.stored))) {
        files.set(i, new IndexWriter(table.options().indexes()).index(file, () -> {}));
        table.fs().sync(file.path.getParent());
        any = true;
      }
    }
    return any;
  }

  private Set<Path> filesOfNoIntactVersion(TableInspection found) throws IOException {
    Map<String, Path> files = new HashMap<>();
    for (Path file : found.damage.keySet()) {
      if (!snapshots.folder().equals(file) && !snapshots.folder().equals(file.getParent())) {
        files.put(file.getName(), file);
      }
    }
    boolean allAreNamed = !found.broken.isEmpty();
    for (Optional<Snapshot> broken : found.broken.values()) {
      allAreNamed &= broken.isPresent();
      try {
        if (broken.isPresent()) {
          found.manifests.pathsOf(broken.get()).forEach(file -> files.put(file.getName(), file));
        }
      } catch (DamagedFileException unreadableManifest) {
        allAreNamed = false;
      }
    }
    // If a lost version's files cannot be listed, any unlisted file may hold its documents. Those
    // are set aside too, or the orphan file clean-up would delete them. In all other cases they
    // stay, because a running commit may be about to add one.
    if (!allAreNamed && found.needsRollback()) {
      for (FileStatus file : table.listManifestsAndDataFiles()) {
        files.put(file.getPath().getName(), file.getPath());
      }
    }
    for (Snapshot snapshot : found.intact.values()) {
      found.manifests.pathsOf(snapshot).forEach(file -> files.remove(file.getName()));
    }
    return new HashSet<>(files.values());
  }

  private JsonObject header(long id, long timeMillis) throws IOException {
    return header(id, Snapshot.Kind.OVERWRITE, timeMillis, id);
  }

  private JsonObject header(long id, Snapshot.Kind kind, long timeMillis, long staleBefore)
      throws IOException {
    return Snapshot.header(
        id, table.schemas().upgrade(), UUID.randomUUID(), kind, timeMillis, staleBefore);
  }

  /** Completes a snapshot with the files of another. */
  private Snapshot copyOf(Snapshot source, JsonObject header) throws IOException {
    return table.manifests().complete(header, table.manifests().filesAt(source), source);
  }

  private void publish(Snapshot snapshot) throws IOException {
    if (!snapshots.create(snapshot)) {
      throw overtaken();
    }
  }

  private static IOException overtaken() {
    return new IOException("it was written to meanwhile. Stop its writers, and repair it again.");
  }

  private void setAside(Path file) throws IOException {
    if (io.exists(file)) {
      Path folder = new Path(aside, file.getParent().getName());
      io.mkdirs(folder);
      if (!io.rename(file, new Path(folder, file.getName()))) {
        throw new IOException("the file " + file + " cannot be moved to " + folder + ".");
      }
      anySetAside = true;
    }
  }
}
