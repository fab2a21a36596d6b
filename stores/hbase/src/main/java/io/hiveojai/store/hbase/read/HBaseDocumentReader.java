package io.hiveojai.store.hbase.read;

import io.hiveojai.document.Limits;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.hbase.connection.HBaseTableClient;
import io.hiveojai.store.hbase.layout.HBaseLayout;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.io.Wire;
import io.hiveojai.store.read.RowStoreReader;
import io.hiveojai.store.read.Split;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.jspecify.annotations.Nullable;

/**
 * Reads single ids with gets, and ranges with scans. A document is decoded from HBase's own buffer.
 */
public final class HBaseDocumentReader extends RowStoreReader<Cell> {
  private static final long BYTES_AT_ONCE = 8 << 20;
  private static final int MOST_GETS = 1000;

  /** A larger scan bypasses the servers' block caches, so as not to evict what look-ups need. */
  private static final long CACHED_BYTES = 16 << 20;

  private final HBaseTableClient client;
  private final Split split;
  private final Projection projection;
  private final Deque<IdRange> ranges;
  private final Deque<Cell> found = new ArrayDeque<>();
  private final DocumentDecoder decoder = new DocumentDecoder();
  private @Nullable HBaseRowScanner scan;

  public HBaseDocumentReader(HBaseTableClient client, Split split, Projection projection)
      throws IOException {
    super(split, projection);
    this.client = client;
    this.split = split;
    this.projection = projection;
    ranges = new ArrayDeque<>(IdSet.read(Wire.input(split.state())).ranges());
  }

  @Override
  protected @Nullable Cell fetch() throws IOException {
    while (true) {
      Cell next = scan == null ? found.poll() : scan.next();
      if (next != null) {
        return next;
      }
      release();
      if (ranges.isEmpty()) {
        return null;
      }
      if (ranges.element().isOneId()) {
        lookUp();
      } else {
        scan = new HBaseRowScanner(client, scanOf(ranges.remove()));
      }
    }
  }

  private Scan scanOf(IdRange range) {
    return projection.needsNoField()
        ? HBaseRowScanner.keys(range)
        : HBaseLayout.scan(HBaseLayout.DOCUMENTS, range)
            .setCacheBlocks(split.bytes() <= CACHED_BYTES);
  }

  private void lookUp() throws IOException {
    long most = Math.min(MOST_GETS, 1 + BYTES_AT_ONCE * split.rows() / Math.max(1, split.bytes()));
    List<Get> gets = new ArrayList<>();
    while (gets.size() < most && !ranges.isEmpty() && ranges.element().isOneId()) {
      byte[] id = ranges.remove().from();
      if (id.length > 0 && id.length <= Limits.ID_BYTES) {
        gets.add(new Get(id).addFamily(HBaseLayout.DOCUMENTS));
      }
    }
    for (Result row : client.call("read", rows -> rows.get(gets))) {
      if (!row.isEmpty()) {
        found.add(row.rawCells()[0]);
      }
    }
  }

  @Override
  protected int sizeOf(Cell document) {
    return document.getValueLength();
  }

  @Override
  protected byte[] idOf(Cell document) {
    return CellUtil.cloneRow(document);
  }

  @Override
  protected void push(Cell document, MapSink sink) {
    client
        .table
        .idType()
        .pushField(document.getRowArray(), document.getRowOffset(), document.getRowLength(), sink);
    decoder.pushFields(
        document.getValueArray(), document.getValueOffset(), document.getValueLength(), sink);
  }

  @Override
  protected void release() throws IOException {
    try (HBaseRowScanner last = scan) {
      scan = null;
    }
  }
}
