package io.hiveojai.store.hbase;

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
import org.jspecify.annotations.Nullable;

/** The families and columns of a table. They are stored, so they must not change. */
final class Layout {
  /** The documents, in the column with the empty name. */
  static final byte[] DOCUMENTS = {'d'};

  /** The head and its intent in one row, and rows for recent writes. */
  static final byte[] COMMITS = {'m'};

  /** An empty cell at the ids of a few documents: see {@link Samples}. */
  static final byte[] SAMPLES = {'s'};

  static final byte[] NONE = {};

  /** How long a write can take and still learn of the commits and deletions since its start. */
  static final Duration MEMORY = Duration.ofDays(7);

  /** HBase's own limit for a cell is 10 MiB with its key. */
  private static final int DOCUMENT_BYTES = 10_000_000;

  private static final String IDENTITY = "hive-ojai.identity";

  private Layout() {}

  static TableDescriptor describe(TableName name, String identity) {
    return TableDescriptorBuilder.newBuilder(name)
        .setValue(IDENTITY, identity)
        .setColumnFamily(
            ColumnFamilyDescriptorBuilder.newBuilder(DOCUMENTS)
                .setConfiguration(
                    "hbase.hstore.time.to.purge.deletes", Long.toString(MEMORY.toMillis()))
                .build())
        .setColumnFamily(ColumnFamilyDescriptorBuilder.of(COMMITS))
        .setColumnFamily(ColumnFamilyDescriptorBuilder.of(SAMPLES))
        .build();
  }

  /** The table's UUID and the type of its ids. */
  static String identityOf(TableDescriptor table) throws IOException {
    String identity = table.getValue(IDENTITY);
    if (identity == null) {
      throw foreign(table.getTableName());
    }
    return identity;
  }

  static IOException foreign(TableName name) {
    return new IOException("HBase's table " + name + " holds something other than documents.");
  }

  /** A row in {@link #COMMITS} that HBase deletes after {@link #MEMORY}. */
  static Put shortLived(byte[] row, byte[] value) {
    return new Put(row).addColumn(COMMITS, NONE, value).setTTL(MEMORY.toMillis());
  }

  /** Why HBase cannot hold a document of this size; null if it can. */
  static @Nullable String problemWithSize(int bytes) {
    return bytes > DOCUMENT_BYTES
        ? "has " + bytes + " bytes, more than the limit of " + DOCUMENT_BYTES + " on HBase"
        : null;
  }

  /** Cuts a bound to a length that HBase takes, and that compares with every id as before. */
  static Scan scan(byte[] family, IdRange range) {
    byte[] until = range.until();
    return new Scan()
        .addFamily(family)
        .withStartRow(cut(range.from()))
        .withStopRow(until == null ? NONE : cut(until));
  }

  private static byte[] cut(byte[] bound) {
    return Arrays.copyOf(bound, Math.min(bound.length, Limits.ID_BYTES + 1));
  }
}
