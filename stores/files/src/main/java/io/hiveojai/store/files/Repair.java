package io.hiveojai.store.files;

import io.hiveojai.store.DamageReport;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.paimon.Snapshot;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.FileStatus;
import org.apache.paimon.fs.Path;
import org.apache.paimon.manifest.ManifestList;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.utils.Pair;
import org.jspecify.annotations.Nullable;

/**
 * Takes the damaged versions out of a table. It deletes nothing, and it can be run again if it is
 * cut short.
 *
 * <p>A version's number is never used twice, because readers and writers may hold it. So a damaged
 * snapshot is replaced by a placeholder that refuses to be read, and going back is a new version. A
 * placeholder lists the manifests of the whole version before it, which keeps them from expiring.
 */
final class Repair {
  private final TableFiles table;
  private final Snapshots snapshots;
  private final FileIO io;
  private final Path aside;
  private boolean anySetAside;

  Repair(TableFiles table) {
    this.table = table;
    snapshots = table.snapshots();
    io = table.volume().io();
    // Hadoop allows no colon in a name.
    aside = new Path(table.root(), "damaged/" + Instant.now().toString().replace(":", ""));
  }

  DamageReport run() throws IOException {
    Inspection schemas = Inspection.ofSchemas(table);
    table.volume().exclusively(table.root(), () -> restoreSchemas(schemas.damage));
    Inspection found = Inspection.of(table);
    if (found.hasDamagedSchema()) {
      throw noBackup(String.join(" ", found.damage.values()));
    }
    if (!found.damage.isEmpty()) {
      table.volume().exclusively(table.root(), () -> removeVersions(found));
    }
    DamageReport report = found.report();
    List<String> damage = new ArrayList<>(schemas.damage.values());
    damage.addAll(report.damage());
    return new DamageReport(
        damage, report.lost(), report.goesBackTo(), anySetAside ? aside.toString() : null);
  }

  /** Of a schema and its backup, the whole one replaces the other. */
  private void restoreSchemas(Map<Path, String> damage) throws IOException {
    Schemas schemas = table.schemas();
    for (long id = schemas.latestId(); id >= 0; id--) {
      boolean schemaIsWhole = !damage.containsKey(schemas.pathOf(id));
      Path source = schemaIsWhole ? schemas.pathOf(id) : schemas.backupOf(id);
      Path target = schemaIsWhole ? schemas.backupOf(id) : schemas.pathOf(id);
      if (damage.containsKey(target)) {
        if (damage.containsKey(source) || !io.exists(source)) {
          throw noBackup(String.valueOf(damage.get(target)));
        }
        TableSchema whole = schemas.read(source);
        setAside(target);
        schemas.write(whole, target);
      }
    }
  }

  private static IOException noBackup(String damage) {
    return new IOException(
        damage + " The table has no whole copy of that schema, so put it back from a backup.");
  }

  private void removeVersions(Inspection found) throws IOException {
    NavigableSet<Long> ids = snapshots.listIds();
    if (!ids.isEmpty() && ids.last() > found.lastId()) {
      throw overtaken();
    }
    Set<Path> unused = filesOfNoWholeVersion(found);
    // The newest goes first: from then on no commit builds on a damaged version.
    for (long id : found.broken.descendingKeySet()) {
      Map.Entry<Long, Snapshot> before = found.intact.lowerEntry(id);
      if (before != null) {
        Snapshot whole = before.getValue();
        Snapshot placeholder =
            showing(
                whole,
                id,
                found
                    .broken
                    .getOrDefault(id, Optional.empty())
                    .map(Snapshot::timeMillis)
                    .orElse(whole.timeMillis() + 1),
                Collections.singletonMap(
                    Snapshots.LOST, Long.toString(Snapshots.versionShownBy(whole))));
        setAside(snapshots.pathOf(id));
        publish(placeholder);
      }
    }
    long latest = found.lastId();
    if (found.mustGoBack()) {
      Snapshot whole = found.intact.isEmpty() ? null : found.intact.lastEntry().getValue();
      publish(showing(whole, ++latest, System.currentTimeMillis(), null));
    }
    snapshots.markLatest(latest);
    // History now starts at the first whole version.
    long earliest = found.intact.isEmpty() ? latest : found.intact.firstKey();
    snapshots.markEarliest(earliest);
    for (long id : found.broken.headMap(earliest).keySet()) {
      setAside(snapshots.pathOf(id));
    }
    for (Path file : unused) {
      setAside(file);
    }
  }

  private Set<Path> filesOfNoWholeVersion(Inspection found) throws IOException {
    Map<String, Path> files = new HashMap<>();
    found.damage.keySet().stream()
        .filter(
            file ->
                !snapshots.folder().equals(file) && !snapshots.folder().equals(file.getParent()))
        .forEach(file -> files.put(file.getName(), file));
    boolean allAreNamed = !found.broken.isEmpty();
    for (Optional<Snapshot> broken : found.broken.values()) {
      Optional<Collection<Path>> named = pathsOf(broken, found);
      named.ifPresent(paths -> paths.forEach(file -> files.put(file.getName(), file)));
      allAreNamed &= named.isPresent();
    }
    // Files that nothing names any longer may hold the lost versions' documents, and would be
    // deleted as orphans. Otherwise they are left alone, as a running commit may be about to name
    // one.
    if (!allAreNamed && found.mustGoBack()) {
      for (FileStatus file : Sweep.manifestsAndDataFilesOf(table)) {
        files.put(file.getPath().getName(), file.getPath());
      }
    }
    for (Snapshot snapshot : found.intact.values()) {
      found.manifests.pathsOf(snapshot).forEach(file -> files.remove(file.getName()));
    }
    return new HashSet<>(files.values());
  }

  /** Empty if the snapshot or a manifest is too damaged to tell. */
  private static Optional<Collection<Path>> pathsOf(Optional<Snapshot> snapshot, Inspection found)
      throws IOException {
    try {
      return snapshot.isPresent()
          ? Optional.of(found.manifests.pathsOf(snapshot.get()))
          : Optional.empty();
    } catch (DamagedFileException e) {
      return Optional.empty();
    }
  }

  /** A snapshot with the files of a whole one, or with none. */
  private Snapshot showing(
      @Nullable Snapshot whole, long id, long timeMillis, @Nullable Map<String, String> properties)
      throws IOException {
    ManifestList lists = table.store().manifestListFactory().create();
    Pair<String, Long> base =
        lists.write(whole == null ? Collections.emptyList() : table.manifests().listedBy(whole));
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
        /* totalRecordCount= */ whole == null ? 0 : whole.totalRecordCount(),
        /* deltaRecordCount= */ 0,
        /* changelogRecordCount= */ null,
        /* watermark= */ null,
        /* statistics= */ null,
        properties,
        /* nextRowId= */ 0L,
        /* operation= */ null);
  }

  private void publish(Snapshot snapshot) throws IOException {
    SnapshotSlot slot = new SnapshotSlot(table, snapshot.id());
    if (!slot.publish(snapshot) && !slot.tookEffect()) {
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
