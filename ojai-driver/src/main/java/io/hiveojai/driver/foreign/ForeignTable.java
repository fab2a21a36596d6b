package io.hiveojai.driver.foreign;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.document.binary.DocumentEncoder;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.driver.foreign.ForeignWrite.Action;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.OrderedReader;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.UnversionedTable;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.io.Wire;
import io.hiveojai.store.read.DocumentReader;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.Editor;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A table behind an OJAI driver. OJAI knows no versions, so the only one is 0. */
final class ForeignTable extends UnversionedTable {
  /** OJAI does not report sizes. These keep Hive from broadcasting the table in a join. */
  private static final long GUESSED_BYTES = 10L << 30;

  private static final long GUESSED_ROWS = 50_000_000;

  final ForeignStore store;
  final TablePath path;

  /** OJAI does not record the type of the ids, so it is null for an empty table. */
  private final @Nullable IdType idType;

  ForeignTable(ForeignStore store, TablePath path, @Nullable IdType idType) {
    this.store = store;
    this.path = path;
    this.idType = idType;
  }

  @Override
  public DocumentTable expecting(IdType ids) {
    return idType == null ? new ForeignTable(store, path, ids) : this;
  }

  /** Converts an id to a String or a ByteBuffer. */
  Object idOf(byte[] id) {
    return idType() == IdType.STRING ? new String(id, UTF_8) : ByteBuffer.wrap(id);
  }

  @Override
  public IOException refusal(String verb, String reason) {
    return path.refusal(verb, store, reason);
  }

  IOException failure(String verb, RuntimeException cause) {
    return store.failure(verb, path, cause);
  }

  @Override
  protected void replaceAll(OrderedReader documents, UUID write) throws IOException {
    DocumentEncoder encoder = new DocumentEncoder();
    try (ForeignSender out = new ForeignSender(this, CommitMode.OVERWRITE)) {
      while (documents.next()) {
        out.put(documents.id(), encoder.withoutId(documents).toArray(), null);
      }
      out.finish();
    }
  }

  static Split splitOf(IdSet ids) throws IOException {
    return new Split(Wire.encode(ids::write), GUESSED_BYTES, GUESSED_ROWS);
  }

  @Override
  public List<Split> planSplits(long version, Filter filter, long splitBytes) throws IOException {
    return Collections.singletonList(splitOf(filter.ids()));
  }

  @Override
  public DocumentReader read(Split split, Projection projection) throws IOException {
    return new ForeignReader(this, split, projection);
  }

  @Override
  public UUID uuid() {
    return UUID.nameUUIDFromBytes(path.toString().getBytes(UTF_8));
  }

  @Override
  public IdType idType() {
    return idType == null ? IdType.STRING : idType;
  }

  @Override
  public long version() {
    return 0;
  }

  @Override
  public DocumentWriter stage(WriteId write, Map<String, Shape> fields) throws IOException {
    return new ForeignWrite(this, write).stage(Action.PUT, null);
  }

  @Override
  public DocumentWriter stageEdits(WriteId write, Map<String, Shape> fields, Editor editor)
      throws IOException {
    return new ForeignWrite(this, write).stage(Action.PUT, editor);
  }

  @Override
  public void recordScans(WriteId write, Configuration statement) throws IOException {
    throw refusal(
        "write",
        "the statement selects from the same documents, and this store could not notice if another"
            + " program changed them meanwhile. Use an UPDATE, a DELETE or a MERGE that names the"
            + " table itself, or select the rows into a stage table first.");
  }

  @Override
  public DocumentWriter stageDeletions(WriteId write) throws IOException {
    return new ForeignWrite(this, write).stage(Action.DELETE, null);
  }

  @Override
  public DocumentWriter stageDeletions(WriteId write, Editor check) throws IOException {
    return new ForeignWrite(this, write).stage(Action.DELETE, check);
  }

  @Override
  public DocumentWriter stageChecks(WriteId write, Editor check) throws IOException {
    return new ForeignWrite(this, write).stage(Action.CHECK_ONLY, check);
  }

  @Override
  public boolean hasOtherWriters() {
    return true;
  }

  /** Names a document in a message. */
  String document(byte[] id) {
    return "document " + idType().show(id, 0, id.length);
  }

  @Override
  public void commit(WriteId write, List<StagedPart> parts, CommitMode mode) throws IOException {
    new ForeignWrite(this, write).publish(parts, mode);
  }

  @Override
  public void discard(WriteId write) throws IOException {
    new ForeignWrite(this, write).discard();
  }
}
