package io.hiveojai.store.hbase.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.store.hbase.connection.HBaseTableClient;
import io.hiveojai.store.hbase.layout.HBaseLayout;
import io.hiveojai.store.server.CommitState;
import io.hiveojai.store.server.CommitStateStore;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.CheckAndMutate;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.regionserver.NoSuchColumnFamilyException;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * The row with a table's identity, commit state and commit intent. The timestamps of its cells are
 * the state's revisions, so no clock affects their order. The intent is cut into chunks, because
 * HBase limits the size of a cell.
 */
public final class CommitStateRow implements CommitStateStore {
  private static final byte[] ROW = {0};
  private static final byte[] IDENTITY = {'t'};
  private static final byte[] STATE = {'h'};
  private static final byte[] CHUNKS = {'n'};
  private static final int CHUNK_BYTES = 4 << 20;

  private final HBaseTableClient client;
  private final byte[] identity;

  /** The number of chunks in the intent that this object last wrote or read, or 0. */
  private volatile int chunksSeen;

  public CommitStateRow(HBaseTableClient client, String identity) {
    this.client = client;
    this.identity = identity.getBytes(UTF_8);
  }

  /**
   * Returns the table's identity, and creates this row on first use. The row has a copy of the
   * identity because HBase shows a table's descriptor only to users who may create tables.
   */
  public static String identify(TableName name, Connection connection) throws IOException {
    try (Table rows = connection.getTable(name)) {
      byte[] kept = rows.get(new Get(ROW).addColumn(HBaseLayout.COMMITS, IDENTITY)).value();
      if (kept != null) {
        return new String(kept, UTF_8);
      }
      byte[] identity = HBaseLayout.identityOf(rows.getDescriptor()).getBytes(UTF_8);
      rows.put(
          new Put(ROW, 0)
              .addColumn(HBaseLayout.COMMITS, IDENTITY, identity)
              .addColumn(HBaseLayout.COMMITS, STATE, bytesOf(CommitState.FIRST, identity)));
      return new String(identity, UTF_8);
    } catch (NoSuchColumnFamilyException e) {
      throw HBaseLayout.notADocumentTable(name);
    }
  }

  @Override
  public CommitState read() throws IOException {
    byte[] stored = get(STATE);
    if (!Bytes.startsWith(stored, identity)) {
      throw client.table.dropped();
    }
    return CommitState.decode(Arrays.copyOfRange(stored, identity.length, stored.length));
  }

  @Override
  public boolean swap(CommitState expected, CommitState next, byte @Nullable [] intent)
      throws IOException {
    Put put =
        new Put(ROW, next.revision())
            .addColumn(HBaseLayout.COMMITS, STATE, bytesOf(next, identity));
    if (intent != null) {
      int chunks = 0;
      for (int at = 0; at < intent.length; at += CHUNK_BYTES) {
        put.addColumn(
            HBaseLayout.COMMITS,
            columnOf(chunks++),
            Arrays.copyOfRange(intent, at, Math.min(intent.length, at + CHUNK_BYTES)));
      }
      put.addColumn(HBaseLayout.COMMITS, CHUNKS, Bytes.toBytes(chunks));
      chunksSeen = chunks;
    } else if (!next.isHeld()) {
      // Erase the intent, as it holds documents that must not outlive their deletion.
      int chunks = chunksSeen == 0 ? Bytes.toInt(get(CHUNKS)) : chunksSeen;
      for (int chunk = 0; chunk < chunks; chunk++) {
        put.addColumn(HBaseLayout.COMMITS, columnOf(chunk), HBaseLayout.EMPTY);
      }
    }
    CheckAndMutate swap =
        CheckAndMutate.newBuilder(ROW)
            .ifEquals(HBaseLayout.COMMITS, STATE, bytesOf(expected, identity))
            .build(put);
    return client.call("write", rows -> rows.checkAndMutate(swap).isSuccess());
  }

  @Override
  public byte[] readIntent() throws IOException {
    ByteArrayOutputStream intent = new ByteArrayOutputStream();
    chunksSeen = Bytes.toInt(get(CHUNKS));
    for (int chunk = 0; chunk < chunksSeen; chunk++) {
      intent.write(get(columnOf(chunk)));
    }
    return intent.toByteArray();
  }

  private byte[] get(byte[] column) throws IOException {
    Result row =
        client.call("read", rows -> rows.get(new Get(ROW).addColumn(HBaseLayout.COMMITS, column)));
    return row.isEmpty() ? HBaseLayout.EMPTY : row.value();
  }

  private static byte[] columnOf(int chunk) {
    return ("i" + chunk).getBytes(UTF_8);
  }

  /**
   * The stored state starts with the identity, so no swap succeeds on a later table of that name.
   */
  private static byte[] bytesOf(CommitState state, byte[] identity) throws IOException {
    return Bytes.add(identity, state.encode());
  }
}
