package io.hiveojai.store.hbase.layout;

import io.hiveojai.document.Limits;
import io.hiveojai.store.id.IdRange;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.util.hash.MurmurHash;
import org.jspecify.annotations.Nullable;

/** The families and columns of a table. They are stored, so they must not change. */
@SuppressWarnings("MutablePublicArray") // HBase takes arrays, and a copy for each cell would cost.
public final class HBaseLayout {
  /** The documents, in the column with the empty name. */
  public static final byte[] DOCUMENTS = {'d'};

  /** The commit state and intent in one row, and a row for each recent write. */
  public static final byte[] COMMITS = {'m'};

  /** An empty cell at each id for which {@link #isSampled} holds. Scans are split by these. */
  public static final byte[] SAMPLES = {'s'};

  public static final byte[] EMPTY = {};

  /** On average, one document is sampled in this many bytes. */
  public static final long SAMPLE_STRIDE = 4 << 20;

  /** How long deletion markers, the log of commits and staged files are kept. */
  public static final Duration RETENTION = Duration.ofDays(7);

  /** HBase's own limit for a cell is 10 MiB with its key. */
  private static final int DOCUMENT_BYTES = 10_000_000;

  private static final String IDENTITY = "hive-ojai.identity";

  private HBaseLayout() {}

  public static TableDescriptor describe(TableName name, String identity) {
    return TableDescriptorBuilder.newBuilder(name)
        .setValue(IDENTITY, identity)
        .setColumnFamily(
            ColumnFamilyDescriptorBuilder.newBuilder(DOCUMENTS)
                .setConfiguration(
                    "hbase.hstore.time.to.purge.deletes", Long.toString(RETENTION.toMillis()))
                .build())
        .setColumnFamily(ColumnFamilyDescriptorBuilder.of(COMMITS))
        .setColumnFamily(ColumnFamilyDescriptorBuilder.of(SAMPLES))
        .build();
  }

  /** Returns the table's identity: its UUID, a space, and the type of its ids. */
  public static String identityOf(TableDescriptor table) throws IOException {
    String identity = table.getValue(IDENTITY);
    if (identity == null) {
      throw notADocumentTable(table.getTableName());
    }
    return identity;
  }

  /** A hash of the id decides, so a document that is written again is not sampled twice. */
  public static boolean isSampled(byte[] id, int documentBytes) {
    long hash = Integer.toUnsignedLong(MurmurHash.getInstance().hash(id));
    return hash < ((long) documentBytes << Integer.SIZE) / SAMPLE_STRIDE;
  }

  public static IOException notADocumentTable(TableName name) {
    return new IOException("HBase's table " + name + " holds something other than documents.");
  }

  /** A row in {@link #COMMITS} that HBase deletes after {@link #RETENTION}. */
  public static Put expiringPut(byte[] row, byte[] value) {
    return new Put(row).addColumn(COMMITS, EMPTY, value).setTTL(RETENTION.toMillis());
  }

  /** Why HBase cannot hold a document of this size; null if it can. */
  public static @Nullable String problemWithSize(int bytes) {
    return bytes > DOCUMENT_BYTES
        ? "has " + bytes + " bytes, more than the limit of " + DOCUMENT_BYTES + " on HBase"
        : null;
  }

  public static Scan scan(byte[] family, IdRange range) {
    byte[] until = range.until();
    return new Scan()
        .addFamily(family)
        .withStartRow(cut(range.from()))
        .withStopRow(until == null ? EMPTY : cut(until));
  }

  /** HBase refuses very long row keys. The shortened bound compares with every id as before. */
  private static byte[] cut(byte[] bound) {
    return Arrays.copyOf(bound, Math.min(bound.length, Limits.ID_BYTES + 1));
  }
}
