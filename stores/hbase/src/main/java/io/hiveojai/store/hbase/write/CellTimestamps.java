package io.hiveojai.store.hbase.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.store.hbase.connection.HBaseTableClient;
import io.hiveojai.store.hbase.layout.HBaseLayout;
import io.hiveojai.store.server.CommitIntent;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hbase.client.CheckAndMutate;
import org.apache.hadoop.hbase.client.Get;

/**
 * Chooses the timestamps of cells. HBase shows the cell with the highest, so each commit takes even
 * timestamps above the table's version, and its last one becomes the new version. They follow the
 * clock where they can, because HBase expires cells and deletion markers by their timestamps.
 */
public final class CellTimestamps {
  private CellTimestamps() {}

  /** The lowest timestamp that a write may give its cells. */
  public static long lowest(WriteId write) {
    return write.baseVersion() + 1;
  }

  /**
   * The timestamp for a write's HFiles, which are written before their place among the commits is
   * known. It is odd, so no deletion shares it, and of two such cells HBase shows the one that was
   * loaded later.
   *
   * <p>The first task that asks leaves a cell in the table, and all tasks take that cell's time. If
   * each used its own clock, the commit would have to search every part for the ids of the others.
   */
  public static long forFiles(HBaseTableClient client, WriteId write) throws IOException {
    byte[] row = (write.uuid() + " began").getBytes(UTF_8);
    long began =
        client.call(
            "write",
            rows -> {
              rows.checkAndMutate(
                  CheckAndMutate.newBuilder(row)
                      .ifNotExists(HBaseLayout.COMMITS, HBaseLayout.EMPTY)
                      // An empty value would count as absent.
                      .build(HBaseLayout.expiringPut(row, new byte[] {1})));
              return rows.get(new Get(row).addFamily(HBaseLayout.COMMITS))
                  .rawCells()[0]
                  .getTimestamp();
            });
    return Math.max(lowest(write), began | 1);
  }

  /** The timestamp of the documents in a write's HFiles. */
  public static long staged(WriteId write, List<HBasePart> parts) {
    return parts.stream()
        .filter(HBasePart::isInFiles)
        .mapToLong(part -> part.timestamp)
        .reduce(lowest(write), Math::max);
  }

  /**
   * The version after a commit. It leaves room for an even timestamp for each part, above both the
   * old version and the timestamp of the staged files.
   */
  public static long versionAfter(long version, long staged, int parts) {
    long first = Math.max(Math.max(version + 2, staged + 1), System.currentTimeMillis() & ~1L);
    return first + 2L * Math.max(0, parts - 1);
  }

  public static long ofPart(CommitIntent intent, int index) {
    return intent.version() - 2L * Math.max(0, intent.partCount() - 1 - index);
  }
}
