package io.hiveojai.store.files;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.DamageReport;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.Repairable;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TableSummary;
import io.hiveojai.store.Version;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.files.columns.DeclaredShapes;
import io.hiveojai.store.files.commit.AppendFiles;
import io.hiveojai.store.files.commit.RestoreFiles;
import io.hiveojai.store.files.commit.RewriteFiles;
import io.hiveojai.store.files.commit.SnapshotCommitter;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.fs.TableFolder;
import io.hiveojai.store.files.maintenance.FullCompaction;
import io.hiveojai.store.files.maintenance.TableMaintenance;
import io.hiveojai.store.files.maintenance.TableSummaries;
import io.hiveojai.store.files.maintenance.TaskCompaction;
import io.hiveojai.store.files.read.FileDocumentReader;
import io.hiveojai.store.files.read.PinRenewer;
import io.hiveojai.store.files.read.ScanTask;
import io.hiveojai.store.files.read.SnapshotPins;
import io.hiveojai.store.files.read.SplitPlanner;
import io.hiveojai.store.files.repair.TableInspection;
import io.hiveojai.store.files.repair.TableRepair;
import io.hiveojai.store.files.scan.ReadMode;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.files.table.SnapshotHistory;
import io.hiveojai.store.files.write.DataFileStaging;
import io.hiveojai.store.files.write.FileDocumentWriter;
import io.hiveojai.store.files.write.SnapshotCopy;
import io.hiveojai.store.files.write.StagedFiles;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.read.DocumentReader;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.Editor;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** One table of the file store. It passes each call on to the class that does the work. */
final class FileDocumentTable implements DocumentTable, Repairable {
  private final TableFolder folder;
  private final FileTable table;
  private final UUID uuid;
  private final Configuration conf;

  FileDocumentTable(TableFolder folder, UUID uuid, Configuration conf) throws IOException {
    this.folder = folder;
    this.uuid = uuid;
    table = new FileTable(folder, uuid, conf);
    this.conf = conf;
  }

  @Override
  public UUID uuid() {
    return uuid;
  }

  @Override
  public IdType idType() {
    return table.idType();
  }

  @Override
  public Map<String, Shape> fields() throws IOException {
    return table.attempt("read", table.schemas()::typedFields);
  }

  @Override
  public boolean isWritable() {
    return table.fs().isWritable();
  }

  @Override
  public long version() throws IOException {
    return table.attempt("read", table::latestSnapshotId);
  }

  @Override
  public long lastSeenVersion() throws IOException {
    return table.readVersion(table.snapshots()::lastSeenId);
  }

  @Override
  public TableOptions options() throws IOException {
    return table.attempt("read", table::options);
  }

  @Override
  public void setIndexes(List<List<String>> paths) throws IOException {
    TableMaintenance maintenance = new TableMaintenance(writable(), conf);
    table.run(
        "index",
        () -> {
          table.schemas().setIndexes(paths);
          maintenance.index();
        });
  }

  /** An index holds a path's values under every letter case of its keys. */
  @Override
  public boolean isSameIndex(List<String> path, List<String> other) {
    return FieldNames.fold(FieldNames.spell(path)).equals(FieldNames.fold(FieldNames.spell(other)));
  }

  @Override
  public TableSummary describe() throws IOException {
    return table.attempt("read", () -> TableSummaries.of(table));
  }

  @Override
  public void retain(Duration retention) throws IOException {
    writable().run("change", () -> table.schemas().retain(retention));
  }

  @Override
  public boolean holdsOnly(long version, Map<String, Shape> fields) throws IOException {
    return table.readVersion(
        () -> {
          for (DataFile file : table.filesAt(version)) {
            if (file.parquet == null
                ? !DeclaredShapes.holdsOnly(file, fields)
                : file.parquet.hasOverflow || !table.schemas().hasOnly(file, fields)) {
              return false;
            }
          }
          return true;
        });
  }

  @Override
  public List<Version> history(int limit) throws IOException {
    return table.attempt("read", () -> new SnapshotHistory(table.uncached()).latest(limit));
  }

  @Override
  public long versionAt(Instant time) throws IOException {
    return table.attempt("read", () -> new SnapshotHistory(table.uncached()).at(time));
  }

  @Override
  public void overwriteWith(DocumentTable source, long version, UUID name) throws IOException {
    TableMaintenance maintenance = new TableMaintenance(writable(), conf);
    FileTable from = ((FileDocumentTable) source).table;
    WriteId write = new WriteId(name, version());
    if (source.uuid().equals(uuid) && table.fs().isObjectStore()) {
      new SnapshotCommitter(table, write)
          .run(() -> new RestoreFiles(table.uncached(), write, version));
    } else {
      try {
        List<StagedFiles> copy =
            table.attempt("write", () -> SnapshotCopy.stage(from, version, table, write));
        new SnapshotCommitter(table, write)
            .run(() -> new AppendFiles(table, write, copy, CommitMode.OVERWRITE));
      } finally {
        discard(write);
      }
    }
    maintenance.run();
  }

  @Override
  public boolean isLastWrittenBy(UUID write) throws IOException {
    return table.attempt("read", () -> new SnapshotHistory(table).endsWith(write));
  }

  @Override
  public void dropIfUnwritten() throws IOException {
    if (folder.seal(uuid)) {
      folder.drop(uuid);
    }
  }

  @Override
  public List<Split> planSplits(long version, Filter filter, long splitBytes) throws IOException {
    return table.readVersion(() -> SplitPlanner.planScan(table, version, filter, splitBytes));
  }

  @Override
  public DocumentReader read(Split split, Projection projection) throws IOException {
    ScanTask task = ScanTask.of(table, split);
    Runnable pin = new PinRenewer(table, task.group.snapshotId, SnapshotPins.READERS, () -> {});
    return new FileDocumentReader(
        table, task.files, task.newer, task.filter, projection, ReadMode.DOCUMENTS, pin);
  }

  @Override
  public DocumentWriter stage(WriteId write, Map<String, Shape> fields) throws IOException {
    return newWriter(write, FileDocumentWriter.Action.PUT, fields, null);
  }

  @Override
  public DocumentWriter stageEdits(WriteId write, Map<String, Shape> fields, Editor editor)
      throws IOException {
    return newWriter(write, FileDocumentWriter.Action.PUT, fields, editor);
  }

  @Override
  public DocumentWriter stageDeletions(WriteId write) throws IOException {
    return newWriter(write, FileDocumentWriter.Action.DELETE, Collections.emptyMap(), null);
  }

  @Override
  public void commit(WriteId write, List<StagedPart> parts, CommitMode mode) throws IOException {
    TableMaintenance maintenance = new TableMaintenance(writable(), conf);
    List<StagedFiles> staged = new ArrayList<>();
    for (StagedPart part : parts) {
      staged.add(StagedFiles.decode(table, part));
    }
    StagedFiles compacted =
        staged.stream().filter(StagedFiles::isOfCompaction).findAny().orElse(null);
    SnapshotCommitter commit = new SnapshotCommitter(table, write);
    if (compacted == null) {
      commit.run(() -> new AppendFiles(table, write, staged, mode));
    } else {
      try {
        commit.run(() -> RewriteFiles.ofJob(staged, mode));
      } finally {
        SnapshotPins.COMPACTIONS.unpin(table, compacted.rewrites.get(0).input.group.snapshotId);
      }
    }
    maintenance.run();
  }

  @Override
  public List<Split> planCompaction(long splitBytes) throws IOException {
    return writable().attempt("compact", () -> FullCompaction.plan(table, splitBytes));
  }

  @Override
  public StagedPart compact(WriteId write, Split split, Runnable heartbeat) throws IOException {
    ScanTask task = ScanTask.of(table, split);
    return table.attempt("compact", () -> FullCompaction.stage(table, write, task, heartbeat));
  }

  @Override
  public void discard(WriteId write) {
    new DataFileStaging(table, write).discard();
  }

  @Override
  public DamageReport findDamage() throws IOException {
    return table.attempt("verify", () -> TableInspection.of(table.uncached()).report());
  }

  @Override
  public DamageReport repair() throws IOException {
    try {
      return writable().attempt("repair", () -> new TableRepair(table.uncached()).run());
    } finally {
      table.fs().forget(table.root());
    }
  }

  private DocumentWriter newWriter(
      WriteId write,
      FileDocumentWriter.Action action,
      Map<String, Shape> fields,
      @Nullable Editor editor)
      throws IOException {
    boolean compacts = new TableMaintenance(writable(), conf).compacts();
    return new FileDocumentWriter(
        table,
        write,
        action,
        fields,
        editor,
        (written, heartbeat) ->
            compacts
                ? TaskCompaction.run(table, write, written, heartbeat)
                : Collections.emptyList());
  }

  private FileTable writable() throws IOException {
    table.fs().requireWritable(table.root());
    return table;
  }
}
