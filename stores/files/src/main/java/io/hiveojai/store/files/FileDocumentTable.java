package io.hiveojai.store.files;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.DamageReport;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.Repairable;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.Version;
import io.hiveojai.store.commit.CommitMode;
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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;

/** One table of the file store. It passes each call on to the class that does the work. */
final class FileDocumentTable implements DocumentTable, Repairable {
  private final TableFolder folder;
  private final TableFiles table;
  private final UUID uuid;
  private final Configuration conf;

  FileDocumentTable(TableFolder folder, UUID uuid, Configuration conf) throws IOException {
    this.folder = folder;
    this.uuid = uuid;
    table = new TableFiles(folder, uuid);
    this.conf = conf;
  }

  @Override
  public UUID uuid() {
    return uuid;
  }

  @Override
  public IdType idType() {
    return table.store().idType();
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
  public TableOptions options() {
    return table.store().tableOptions();
  }

  @Override
  public void retain(Duration retention) throws IOException {
    writable().run("change", () -> table.schemas().retain(retention));
  }

  @Override
  public boolean holdsOnly(long version, Map<String, Shape> fields) throws IOException {
    return table.attempt(
        "read",
        () ->
            table.filesAt(version).stream()
                .allMatch(file -> !file.hasOverflow() && table.schemas().hasOnly(file, fields)));
  }

  @Override
  public List<Version> history(int limit) throws IOException {
    return table.attempt("read", () -> new History(table).latest(limit));
  }

  @Override
  public long versionAt(Instant time) throws IOException {
    return table.attempt("read", () -> new History(table).at(time));
  }

  @Override
  public void overwriteWith(DocumentTable source, long version, UUID name) throws IOException {
    Upkeep maintenance = new Upkeep(writable(), conf);
    TableFiles from = ((FileDocumentTable) source).table;
    WriteId write = new WriteId(name, version());
    try {
      List<Part> copy =
          table.attempt("write", () -> SnapshotCopy.stage(from, version, table, write));
      new Commit(table, write).run(() -> new Insertion(table, write, copy, CommitMode.OVERWRITE));
    } finally {
      discard(write);
    }
    maintenance.run();
  }

  @Override
  public boolean isLastWrittenBy(UUID write) throws IOException {
    return table.attempt("read", () -> new History(table).endsWith(write));
  }

  @Override
  public void dropIfUnwritten() throws IOException {
    if (folder.seal(uuid)) {
      folder.drop(uuid);
    }
  }

  @Override
  public List<Split> planSplits(long version, Filter filter, long splitBytes) throws IOException {
    return table.attempt("read", () -> Division.planScan(table, version, filter, splitBytes));
  }

  @Override
  public DocumentReader read(Split split, Projection projection) throws IOException {
    Share task = Share.of(table.store(), split);
    Runnable pin = new Lease(table, task.group.snapshotId, Notices.READERS, () -> {});
    return new FileDocumentReader(
        table, task.files, task.filter, projection, Purpose.DOCUMENTS, pin);
  }

  @Override
  public DocumentWriter stage(WriteId write, Map<String, Shape> fields) throws IOException {
    return FileDocumentWriter.ofDocuments(writable(), write, fields);
  }

  @Override
  public DocumentWriter stageEdits(WriteId write, Map<String, Shape> fields, Editor editor)
      throws IOException {
    return FileDocumentWriter.ofEdits(writable(), write, fields, editor);
  }

  @Override
  public DocumentWriter stageDeletions(WriteId write) throws IOException {
    return FileDocumentWriter.ofDeletions(writable(), write);
  }

  @Override
  public void commit(WriteId write, List<StagedPart> parts, CommitMode mode) throws IOException {
    Upkeep maintenance = new Upkeep(writable(), conf);
    List<Part> staged = new ArrayList<>();
    for (StagedPart part : parts) {
      staged.add(Part.decode(table.store(), part));
    }
    Share compacted =
        staged.stream().map(part -> part.compacted).filter(Objects::nonNull).findAny().orElse(null);
    Commit commit = new Commit(table, write);
    if (compacted == null) {
      commit.run(() -> new Insertion(table, write, staged, mode));
    } else {
      try {
        commit.run(() -> Replacement.of(table, staged, mode));
      } finally {
        Notices.COMPACTIONS.unpin(table, compacted.group.snapshotId);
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
    Share task = Share.of(table.store(), split);
    return table.attempt("compact", () -> FullCompaction.stage(table, write, task, heartbeat));
  }

  @Override
  public void discard(WriteId write) {
    new Staging(table, write).discard();
  }

  @Override
  public DamageReport findDamage() throws IOException {
    return table.attempt("verify", () -> Inspection.of(table).report());
  }

  @Override
  public DamageReport repair() throws IOException {
    return writable().attempt("repair", new Repair(table)::run);
  }

  private TableFiles writable() throws IOException {
    table.fs().requireWritable();
    return table;
  }
}
