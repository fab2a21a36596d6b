package io.hiveojai.store.files;

import io.hiveojai.document.Shape;
import io.hiveojai.store.CommitMode;
import io.hiveojai.store.DocumentReader;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.DocumentWriter;
import io.hiveojai.store.Filter;
import io.hiveojai.store.IdType;
import io.hiveojai.store.Projection;
import io.hiveojai.store.Split;
import io.hiveojai.store.StagedPart;
import io.hiveojai.store.WriteId;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** One table of the file store. It only hands each job to the class that does it. */
final class FileDocumentTable implements DocumentTable {
  private final TableFiles files;
  private final UUID uuid;

  FileDocumentTable(TableFolder folder, UUID uuid) throws IOException {
    this.uuid = uuid;
    files = new TableFiles(folder, uuid);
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
  public long version() throws IOException {
    return files.attempt("read", files::latestSnapshotId);
  }

  @Override
  public List<Split> planSplits(long version, Filter filter) throws IOException {
    return files.attempt("read", () -> FileSplit.plan(files.store(), version, filter));
  }

  @Override
  public DocumentReader read(Split split, Projection projection) throws IOException {
    return files.attempt(
        "read", () -> new FileDocumentReader(files, FileSplit.decode(split), projection));
  }

  @Override
  public DocumentWriter stage(WriteId write, Map<String, Shape> fields) throws IOException {
    files.volume().requireWritable();
    return new FileDocumentWriter(files, new Staging(files, write), fields);
  }

  @Override
  public void commit(WriteId write, List<StagedPart> parts, CommitMode mode) throws IOException {
    files.volume().requireWritable();
    new Commit(files, write, parts, mode).run();
  }

  @Override
  public void discard(WriteId write) {
    new Staging(files, write).discard();
  }
}
