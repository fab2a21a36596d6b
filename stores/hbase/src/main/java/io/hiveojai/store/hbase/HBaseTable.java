package io.hiveojai.store.hbase;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.TableSummary;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.hbase.commit.BulkLoadHistory;
import io.hiveojai.store.hbase.commit.CommitStateRow;
import io.hiveojai.store.hbase.commit.HBaseCommitPublisher;
import io.hiveojai.store.hbase.connection.HBaseTableClient;
import io.hiveojai.store.hbase.layout.HFileStagingArea;
import io.hiveojai.store.hbase.read.HBaseDocumentReader;
import io.hiveojai.store.hbase.read.HBaseSplitPlanner;
import io.hiveojai.store.hbase.write.EditingWriter;
import io.hiveojai.store.hbase.write.HBasePart;
import io.hiveojai.store.hbase.write.HBasePartWriter;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.read.DocumentReader;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.server.CommitProtocol;
import io.hiveojai.store.server.CommitState;
import io.hiveojai.store.server.CommitStateStore;
import io.hiveojai.store.server.ServerTable;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.Editor;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.TableName;

/** A document table on HBase. It hands each job to the class that does it. */
final class HBaseTable extends ServerTable {
  /**
   * The size up to which a part stays in memory if the caller has no scratch space, as the OJAI
   * driver has none. The driver never writes this much at once.
   */
  private static final long ALL_IN_MEMORY = 128 << 20;

  private final Configuration conf;
  private final String identity;
  private final UUID uuid;
  private final IdType idType;
  private final HBaseTableClient client;

  HBaseTable(HBaseStore store, TablePath path, TableName name, String identity) {
    super(store, path);
    this.identity = identity;
    conf = store.conf;
    uuid = UUID.fromString(identity.substring(0, identity.indexOf(' ')));
    idType = IdType.valueOf(identity.substring(identity.indexOf(' ') + 1));
    client = new HBaseTableClient(this, name, store.connector, new HFileStagingArea(conf, uuid));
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
    return new CommitStateRow(client, identity);
  }

  @Override
  protected CommitProtocol protocol() {
    return new CommitProtocol(this, stateStore(), new HBaseCommitPublisher(client), conf);
  }

  @Override
  public boolean isLastWrittenBy(UUID write) throws IOException {
    long version = protocol().awaitCommit(stateStore().read()).version();
    return new HBaseCommitPublisher(client).hasMade(write, version);
  }

  @Override
  protected List<Split> divide(CommitState state, Filter filter, long splitBytes)
      throws IOException {
    BulkLoadHistory history = BulkLoadHistory.of(state);
    return new HBaseSplitPlanner(client, history.rows, history.bytes)
        .plan(filter.ids(), splitBytes);
  }

  @Override
  public TableSummary describe() throws IOException {
    BulkLoadHistory history = BulkLoadHistory.of(stateStore().read());
    return TableSummary.Estimate.written(history.rows, history.bytes);
  }

  @Override
  public DocumentReader read(Split split, Projection projection) throws IOException {
    return new HBaseDocumentReader(client, split, projection);
  }

  @Override
  public DocumentWriter stage(WriteId write, Map<String, Shape> fields) {
    return new HBasePartWriter(client, write, HBasePart.Kind.DOCUMENTS, memoryBytes());
  }

  @Override
  protected DocumentWriter stageCopy(WriteId write) {
    return new HBasePartWriter(client, write, HBasePart.Kind.DOCUMENTS, client.staging.bulkBytes());
  }

  @Override
  public DocumentWriter stageEdits(WriteId write, Map<String, Shape> fields, Editor editor) {
    return new EditingWriter(this, editor, stage(write, fields));
  }

  @Override
  public DocumentWriter stageDeletions(WriteId write) {
    return new HBasePartWriter(client, write, HBasePart.Kind.DELETIONS, memoryBytes());
  }

  /** Waits for the end of a commit of this write, as even an interrupted one needs its files. */
  @Override
  public void discard(WriteId write) throws IOException {
    if (memoryBytes() != ALL_IN_MEMORY && client.staging.has(write)) {
      protocol().awaitEndOf(write);
      client.staging.delete(write);
    }
  }

  private long memoryBytes() {
    return conf.get(DocumentStore.SCRATCH) == null ? ALL_IN_MEMORY : client.staging.bulkBytes();
  }
}
