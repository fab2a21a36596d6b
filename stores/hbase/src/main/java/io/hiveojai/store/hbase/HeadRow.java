package io.hiveojai.store.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;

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
 * The row with a table's identity, its head and the intent. Its timestamps are the head's turns.
 */
final class HeadRow implements CommitStateStore {
  private static final byte[] ROW = {0};
  private static final byte[] IDENTITY = {'t'};
  private static final byte[] HEAD = {'h'};
  private static final byte[] CHUNKS = {'n'};
  private static final int CHUNK_BYTES = 4 << 20;

  private final HBaseTable table;

  /** Of the intent that this wrote or read; 0 if there was none. */
  private volatile int chunksSeen;

  HeadRow(HBaseTable table) {
    this.table = table;
  }

  /** The descriptor has it too, but HBase shows that only to those who may create tables. */
  static String identify(TableName name, Connection connection) throws IOException {
    try (Table table = connection.getTable(name)) {
      byte[] kept = table.get(new Get(ROW).addColumn(Layout.COMMITS, IDENTITY)).value();
      if (kept != null) {
        return new String(kept, UTF_8);
      }
      String identity = Layout.identityOf(table.getDescriptor());
      table.put(
          new Put(ROW, 0)
              .addColumn(Layout.COMMITS, IDENTITY, identity.getBytes(UTF_8))
              .addColumn(Layout.COMMITS, HEAD, bytesOf(CommitState.FIRST, identity)));
      return identity;
    } catch (NoSuchColumnFamilyException e) {
      throw Layout.foreign(name);
    }
  }

  @Override
  public CommitState read() throws IOException {
    byte[] stored = get(HEAD);
    byte[] identity = table.identity.getBytes(UTF_8);
    if (!Bytes.startsWith(stored, identity)) {
      throw table.dropped();
    }
    return CommitState.decode(Arrays.copyOfRange(stored, identity.length, stored.length));
  }

  @Override
  public boolean swap(CommitState expected, CommitState next, byte @Nullable [] intent)
      throws IOException {
    Put put =
        new Put(ROW, next.revision())
            .addColumn(Layout.COMMITS, HEAD, bytesOf(next, table.identity));
    if (intent != null) {
      int chunks = 0;
      for (int at = 0; at < intent.length; at += CHUNK_BYTES) {
        put.addColumn(
            Layout.COMMITS,
            columnOf(chunks++),
            Arrays.copyOfRange(intent, at, Math.min(intent.length, at + CHUNK_BYTES)));
      }
      put.addColumn(Layout.COMMITS, CHUNKS, Bytes.toBytes(chunks));
      chunksSeen = chunks;
    } else if (!next.isHeld()) {
      // The intent holds documents, which must not outlive their deletion.
      for (int chunk = (chunksSeen == 0 ? Bytes.toInt(get(CHUNKS)) : chunksSeen) - 1;
          chunk >= 0;
          chunk--) {
        put.addColumn(Layout.COMMITS, columnOf(chunk), Layout.NONE);
      }
    }
    CheckAndMutate swap =
        CheckAndMutate.newBuilder(ROW)
            .ifEquals(Layout.COMMITS, HEAD, bytesOf(expected, table.identity))
            .build(put);
    return table.call("write", rows -> rows.checkAndMutate(swap).isSuccess());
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
        table.call("read", rows -> rows.get(new Get(ROW).addColumn(Layout.COMMITS, column)));
    return row.isEmpty() ? Layout.NONE : row.value();
  }

  private static byte[] columnOf(int chunk) {
    return ("i" + chunk).getBytes(UTF_8);
  }

  /** With the identity, so that no swap succeeds on a later table of the same name. */
  private static byte[] bytesOf(CommitState head, String identity) throws IOException {
    return Bytes.add(identity.getBytes(UTF_8), head.encode());
  }
}
