package io.hiveojai.store.files.repair;

import io.hiveojai.document.FieldNames;
import io.hiveojai.function.IORunnable;
import io.hiveojai.store.DamageReport;
import io.hiveojai.store.Version;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.paimon.PaimonSchemas;
import io.hiveojai.store.files.section.StoredFile;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.files.table.Manifests;
import io.hiveojai.store.files.table.Snapshot;
import io.hiveojai.store.files.table.SnapshotHistory;
import io.hiveojai.store.files.table.Snapshots;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.paimon.fs.Path;

/** Reads every file of every kept version once, and records what is damaged. */
public final class TableInspection {
  /** If the LATEST hint is further ahead of the snapshots than this, the hint itself is damaged. */
  private static final int MOST_MISSING_VERSIONS = 1000;

  /** Each damaged or missing file, and what is wrong with it. */
  final Map<Path, String> damage = new LinkedHashMap<>();

  /** The damaged files that cost no version, each with what a repair puts in its place. */
  final Map<Path, byte[]> replacements = new LinkedHashMap<>();

  /** The indexes that are damaged, or that an earlier repair has dropped. */
  final Set<Path> lostIndexes = new HashSet<>();

  /** The snapshots that have no damaged file, apart from the {@link #replacements}. */
  final NavigableMap<Long, Snapshot> intact = new TreeMap<>();

  /** The other versions, each with its snapshot if that can be read. */
  final NavigableMap<Long, Optional<Snapshot>> broken = new TreeMap<>();

  final Manifests manifests;

  private final FileTable table;
  private final Snapshots snapshots;
  private final Set<Path> checkedFiles = new HashSet<>();
  private long lastId;

  private TableInspection(FileTable table) {
    this.table = table;
    snapshots = table.snapshots();
    manifests = Manifests.fresh(table);
  }

  /** Ends early if a schema is damaged, because no version can be read without it. */
  public static TableInspection of(FileTable table) throws IOException {
    TableInspection inspection = ofSchemas(table);
    if (!inspection.hasDamagedSchema()) {
      inspection.checkVersions();
    }
    return inspection;
  }

  static TableInspection ofSchemas(FileTable table) throws IOException {
    TableInspection inspection = new TableInspection(table);
    PaimonSchemas schemas = table.schemas();
    for (long id = schemas.latestId(); id >= 0; id--) {
      Path schema = schemas.pathOf(id);
      Path backup = schemas.backupOf(id);
      inspection.passes(() -> schemas.read(schema));
      // A table of an earlier release has no backups.
      if (table.io().exists(backup)) {
        inspection.passes(() -> schemas.read(backup));
      }
    }
    return inspection;
  }

  /** The highest version that the table has had. */
  long lastId() {
    return lastId;
  }

  boolean hasDamagedSchema() {
    Path folder = table.schemas().schemaFolder();
    return damage.keySet().stream().anyMatch(file -> folder.equals(file.getParent()));
  }

  /**
   * Whether the latest version is damaged, or is a placeholder that an interrupted repair left. The
   * table then needs a new version that shows the last intact one.
   */
  boolean needsRollback() {
    Snapshot last = intact.get(lastId);
    return lastId > 0 && (last == null || last.isLost());
  }

  public DamageReport report() {
    List<String> lost = new ArrayList<>();
    if (!hasDamagedSchema()) {
      for (long id : broken.descendingKeySet()) {
        Optional<Snapshot> snapshot = broken.getOrDefault(id, Optional.empty());
        if (!snapshot.filter(Snapshot::isLost).isPresent()) {
          lost.add("version " + id + snapshot.map(TableInspection::describe).orElse(""));
        }
      }
    }
    long target = intact.isEmpty() ? 0 : intact.lastEntry().getValue().versionShown();
    return new DamageReport(
        new ArrayList<>(damage.values()),
        lost,
        needsRollback() && !hasDamagedSchema() ? target : null,
        null);
  }

  private static String describe(Snapshot snapshot) {
    Version version = SnapshotHistory.versionOf(snapshot);
    return ", " + FieldNames.fold(version.cause().name()) + " of " + version.time();
  }

  private void checkVersions() throws IOException {
    long hint = snapshots.latestHint();
    NavigableSet<Long> ids = snapshots.listIds();
    lastId = ids.isEmpty() ? 0 : ids.last();
    if (hint > lastId) {
      while (lastId < hint && hint - lastId <= MOST_MISSING_VERSIONS) {
        addDamage(snapshots.missingLatest(++lastId));
      }
      addDamage(snapshots.missingLatest(hint));
    }
    if (lastId == 0 && snapshots.areAllGone()) {
      addDamage(snapshots.allGone());
      lastId = 1;
    }
    long firstId = ids.isEmpty() ? Math.max(1, lastId) : ids.first();
    if (!passes(() -> snapshots.requireExpiredOrFuture(firstId - 1, table.retention()))) {
      broken.put(firstId - 1, Optional.empty());
    }
    for (long id = firstId; id <= lastId; id++) {
      checkVersion(id);
    }
    if (needsRollback() && damage.isEmpty()) {
      addDamage(new DamagedFileException(snapshots.pathOf(lastId), "is from an unfinished repair"));
    }
  }

  private void checkVersion(long id) throws IOException {
    Set<Path> knownBefore = new HashSet<>(damage.keySet());
    Snapshot snapshot = null;
    try {
      snapshot =
          snapshots
              .find(id)
              .orElseThrow(() -> new DamagedFileException(snapshots.pathOf(id), "is missing"));
      table.schemas().requirePresent(snapshot.schemaId);
      boolean allIntact = true;
      List<DataFile> files = manifests.filesAt(snapshot);
      for (DataFile file : files) {
        for (StoredFile stored : file.storedFiles()) {
          allIntact &= isUsable(file, stored, files);
        }
      }
      if (allIntact && (damage.size() == knownBefore.size() || id >= snapshots.earliestId())) {
        intact.put(id, snapshot);
        return;
      }
    } catch (DamagedFileException e) {
      addDamage(e);
    }
    if (id < snapshots.earliestId()) {
      // The version has expired during the inspection, and its files were deleted with it.
      damage.keySet().stream().filter(f -> !knownBefore.contains(f)).forEach(checkedFiles::remove);
      damage.keySet().retainAll(knownBefore);
      replacements.keySet().retainAll(knownBefore);
    } else {
      broken.put(id, Optional.ofNullable(snapshot));
    }
  }

  /** Whether the version with these files can be read despite any damage to one stored file. */
  private boolean isUsable(DataFile file, StoredFile stored, List<DataFile> files)
      throws IOException {
    Path path = file.pathOf(stored);
    if (checkedFiles.add(path)) {
      DataFile.Index index = file.index();
      if (index != null && index.stored.name.equals(stored.name)) {
        checkIndex(file, stored);
      } else if (!passes(() -> DataFileCheck.run(table, file, stored)) && !path.equals(file.path)) {
        DeletionVectorRebuild.run(table, stored, files)
            .ifPresent(rebuilt -> replacements.put(path, rebuilt));
      }
    }
    return !damage.containsKey(path) || replacements.containsKey(path);
  }

  private void checkIndex(DataFile file, StoredFile index) throws IOException {
    Path path = file.pathOf(index);
    try {
      DataFileCheck.run(table, file, index);
    } catch (DamagedFileException e) {
      lostIndexes.add(path);
      if (!DroppedIndex.isAt(table.io(), path)) {
        addDamage(e);
        replacements.put(path, DroppedIndex.stub());
      }
    }
  }

  /** Records damage. Any other failure says nothing about the file, and ends the inspection. */
  private boolean passes(IORunnable check) throws IOException {
    try {
      check.run();
      return true;
    } catch (DamagedFileException e) {
      addDamage(e);
      return false;
    }
  }

  private void addDamage(DamagedFileException found) {
    damage.putIfAbsent(found.file, String.valueOf(found.getMessage()));
  }
}
