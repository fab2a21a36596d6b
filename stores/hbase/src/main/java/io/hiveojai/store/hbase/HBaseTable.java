package io.hiveojai.store.hbase;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.function.IOFunction;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.read.DocumentReader;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.server.CommitProtocol;
import io.hiveojai.store.server.CommitState;
import io.hiveojai.store.server.CommitStateStore;
import io.hiveojai.store.server.EditingWriter;
import io.hiveojai.store.server.ServerTable;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.Editor;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.TableNotFoundException;
import org.apache.hadoop.hbase.client.Table;

/** One table on HBase. It only hands each job to the class that does it. */
final class HBaseTable extends ServerTable {
  /** The setting with the size above which a part goes in as HFiles. */
  private static final String BULK_BYTES = "ojai.hbase.bulk.bytes";

  /** For a caller with no room to stage in. It is more than the OJAI driver ever writes at once. */
  private static final long ALL_IN_MEMORY = 128 << 20;

  final HBaseStore store;
  final TableName name;
  final String identity;
  final Staging staging;
  private final UUID uuid;
  private final IdType idType;

  HBaseTable(HBaseStore store, TablePath path, TableName name, String identity) {
    super(store, path);
    this.store = store;
    this.name = name;
    this.identity = identity;
    uuid = UUID.fromString(identity.substring(0, identity.indexOf(' ')));
    idType = IdType.valueOf(identity.substring(identity.indexOf(' ') + 1));
    staging = new Staging(store.conf, uuid);
  }

  <T> T call(String verb, IOFunction<Table, T> job) throws IOException {
    try {
      return store.link.call(
          connection -> {
            try (Table rows = connection.getTable(name)) {
              return job.apply(rows);
            }
          });
    } catch (IOException e) {
      throw failure(verb, e);
    }
  }

  IOException failure(String verb, IOException cause) {
    return cause instanceof TableNotFoundException ? dropped() : store.failure(verb, path(), cause);
  }

  /** The first id of each region but the first. */
  List<byte[]> regionBounds() throws IOException {
    List<byte[]> starts =
        call("read", rows -> Arrays.asList(rows.getRegionLocator().getStartKeys()));
    return starts.subList(Math.min(1, starts.size()), starts.size());
  }

  long bulkBytes() {
    return store.conf.getLongBytes(BULK_BYTES, 1 << 20);
  }

  @Override
  public UUID uuid() {
    return uuid;
  }

  @Override
  public IdType idType() {
    return idType;
  }

  @Override
  protected CommitStateStore stateStore() {
    return new HeadRow(this);
  }

  @Override
  protected CommitProtocol protocol() {
    return new CommitProtocol(this, stateStore(), new CellPublisher(this), store.conf);
  }

  @Override
  public boolean isLastWrittenBy(UUID write) throws IOException {
    long version = protocol().awaitCommit(stateStore().read()).version();
    return new CellPublisher(this).hasMade(write, version);
  }

  @Override
  protected List<Split> divide(CommitState head, Filter filter, long splitBytes)
      throws IOException {
    return Samples.divide(this, Notes.of(head), filter.ids(), splitBytes);
  }

  @Override
  public DocumentReader read(Split split, Projection projection) throws IOException {
    return new CellReader(this, split, projection);
  }

  @Override
  public DocumentWriter stage(WriteId write, Map<String, Shape> fields) {
    return new PartWriter(this, write, Part.Kind.DOCUMENTS, memoryBytes());
  }

  @Override
  protected DocumentWriter stageCopy(WriteId write) {
    return new PartWriter(this, write, Part.Kind.DOCUMENTS, bulkBytes());
  }

  @Override
  public DocumentWriter stageEdits(WriteId write, Map<String, Shape> fields, Editor editor) {
    return new EditingWriter(this, editor, stage(write, fields));
  }

  @Override
  public DocumentWriter stageDeletions(WriteId write) {
    return new PartWriter(this, write, Part.Kind.DELETIONS, memoryBytes());
  }

  /** The files of a commit that was cut short are still needed. */
  @Override
  public void discard(WriteId write) throws IOException {
    if (memoryBytes() != ALL_IN_MEMORY && staging.has(write)) {
      protocol().awaitEndOf(write);
      staging.delete(write);
    }
  }

  private long memoryBytes() {
    return store.conf.get(DocumentStore.SCRATCH) == null ? ALL_IN_MEMORY : bulkBytes();
  }
}
