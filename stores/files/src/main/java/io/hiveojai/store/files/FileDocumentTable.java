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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;

/** One table of the file store. It only hands each job to the class that does it. */
final class FileDocumentTable implements DocumentTable, Repairable {
  private final TableFolder folder;
  private final TableFiles files;
  private final UUID uuid;
  private final Configuration conf;

  FileDocumentTable(TableFolder folder, UUID uuid, Configuration conf) throws IOException {
    this.folder = folder;
    this.uuid = uuid;
    files = new TableFiles(folder, uuid);
    this.conf = conf;
  }

  @Override
  public UUID uuid() {
    return uuid;
  }

  @Override
  public IdType idType() {
    return files.store().idType();
  }

  @Override
  public Map<String, Shape> fields() throws IOException {
    Map<String, Shape> fields = new LinkedHashMap<>();
    files.attempt("read", files.schemas()::latest).fields().stream()
        .skip(Schemas.FIRST_TYPED_COLUMN)
        .forEach(column -> fields.put(column.name(), ColumnTypes.shapeOf(column.type())));
    return fields;
  }

  @Override
  public boolean isWritable() {
    return files.volume().isWritable();
  }

  @Override
  public long version() throws IOException {
    return files.attempt("read", files::latestSnapshotId);
  }

  @Override
  public TableOptions options() {
    return files.store().tableOptions();
  }

  @Override
  public void retain(Duration retention) throws IOException {
    files.volume().requireWritable();
    files.attempt(
        "change",
        () -> {
          files.schemas().retain(retention);
          return this;
        });
  }

  @Override
  public boolean holdsOnly(long version, Map<String, Shape> fields) throws IOException {
    return files.attempt(
        "read",
        () ->
            files.filesAt(version).stream()
                .allMatch(file -> !file.hasOverflow() && files.schemas().hasOnly(file, fields)));
  }

  @Override
  public List<Version> history(int limit) throws IOException {
    return files.attempt("read", () -> new History(files).latest(limit));
  }

  @Override
  public long versionAt(Instant time) throws IOException {
    return files.attempt("read", () -> new History(files).at(time));
  }

  @Override
  public void overwriteWith(DocumentTable source, long version, UUID name) throws IOException {
    files.volume().requireWritable();
    Upkeep upkeep = new Upkeep(files, conf);
    WriteId write = new WriteId(name, version());
    try {
      List<Part> copy =
          files.attempt(
              "write",
              () -> {
                files.schemas().backUp();
                return new History(((FileDocumentTable) source).files)
                    .stageCopy(version, files, write);
              });
      new Commit(files, write).run(() -> new Insertion(files, write, copy, CommitMode.OVERWRITE));
    } finally {
      discard(write);
    }
    upkeep.run();
  }

  @Override
  public boolean isLastWrittenBy(UUID write) throws IOException {
    return files.attempt("read", () -> new History(files).endsWith(write));
  }

  @Override
  public void dropIfUnwritten() throws IOException {
    if (folder.seal(uuid)) {
      folder.drop(uuid);
    }
  }

  @Override
  public List<Split> planSplits(long version, Filter filter, long splitBytes) throws IOException {
    return files.attempt(
        "read",
        () -> {
          new History(files).requireKept(version);
          Buckets buckets = files.newBuckets();
          List<Split> splits = new ArrayList<>();
          for (List<DataFile> bucket : Overlap.buckets(files.filesAt(version))) {
            Filter own = filter.within(buckets.narrow(filter.ids(), bucket.get(0).bucket));
            bucket.removeIf(file -> !own.ids().hasAny(file.firstId, file.lastId));
            splits.addAll(Division.of(version, bucket, own, splitBytes));
          }
          return splits;
        });
  }

  @Override
  public DocumentReader read(Split split, Projection projection) throws IOException {
    Share share = Share.of(files.store(), split);
    Lease lease = new Lease(files, share.whole.snapshotId);
    return new FileDocumentReader(
        files, share.files, share.filter, projection, Purpose.QUERY, lease::renew);
  }

  @Override
  public DocumentWriter stage(WriteId write, Map<String, Shape> fields) throws IOException {
    files.volume().requireWritable();
    return FileDocumentWriter.ofDocuments(files, write, fields);
  }

  @Override
  public DocumentWriter stageEdits(WriteId write, Map<String, Shape> fields, Editor editor)
      throws IOException {
    files.volume().requireWritable();
    return FileDocumentWriter.ofEdits(files, write, fields, editor);
  }

  @Override
  public DocumentWriter stageDeletions(WriteId write) throws IOException {
    files.volume().requireWritable();
    return FileDocumentWriter.ofDeletions(files, write);
  }

  @Override
  public void commit(WriteId write, List<StagedPart> parts, CommitMode mode) throws IOException {
    files.volume().requireWritable();
    Upkeep upkeep = new Upkeep(files, conf);
    List<Part> staged = new ArrayList<>();
    for (StagedPart part : parts) {
      staged.add(Part.decode(files.store(), part));
    }
    Share compacted =
        staged.stream().map(part -> part.compacted).filter(Objects::nonNull).findAny().orElse(null);
    Commit commit = new Commit(files, write);
    if (compacted == null) {
      commit.run(() -> new Insertion(files, write, staged, mode));
    } else {
      try {
        commit.run(() -> Replacement.of(files, staged, mode));
      } finally {
        new FullCompaction(files).end(compacted);
      }
    }
    upkeep.run();
  }

  @Override
  public List<Split> planCompaction(long splitBytes) throws IOException {
    files.volume().requireWritable();
    return files.attempt("compact", () -> new FullCompaction(files).plan(splitBytes));
  }

  @Override
  public StagedPart compact(WriteId write, Split split, Runnable heartbeat) throws IOException {
    Share share = Share.of(files.store(), split);
    return files
        .attempt(
            "compact",
            () -> new FullCompaction(files).stage(share, new Staging(files, write), heartbeat))
        .encode();
  }

  @Override
  public void discard(WriteId write) {
    new Staging(files, write).discard();
  }

  @Override
  public DamageReport findDamage() throws IOException {
    return files.attempt("verify", () -> Inspection.of(files).report());
  }

  @Override
  public DamageReport repair() throws IOException {
    files.volume().requireWritable();
    return files.attempt("repair", new Repair(files)::run);
  }
}
