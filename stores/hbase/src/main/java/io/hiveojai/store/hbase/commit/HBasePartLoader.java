package io.hiveojai.store.hbase.commit;

import io.hiveojai.store.hbase.connection.HBaseConnector;
import io.hiveojai.store.hbase.connection.HBaseTableClient;
import io.hiveojai.store.hbase.layout.HBaseLayout;
import io.hiveojai.store.hbase.write.HBasePart;
import io.hiveojai.store.hbase.write.HBasePartBuilder;
import io.hiveojai.store.hbase.write.HBasePartReader;
import io.hiveojai.store.hbase.write.HFileFormat;
import io.hiveojai.store.server.CommitLease;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.RegionLocator;
import org.apache.hadoop.hbase.client.Table;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes parts to the table during a commit: HFiles by bulk load, the rest as puts and deletes. */
final class HBasePartLoader {
  private static final Logger LOG = LoggerFactory.getLogger(HBasePartLoader.class);
  private static final long BATCH_BYTES = 2 << 20;
  private static final int LOADS_TRIED = 3;

  private final HBaseTableClient client;
  private final WriteId write;
  private final CommitLease lease;
  private final List<Mutation> batch = new ArrayList<>();
  private long bytes;
  private boolean usedFiles;
  private @Nullable HFileFormat format;

  HBasePartLoader(HBaseTableClient client, WriteId write, CommitLease lease) {
    this.write = write;
    this.client = client;
    this.lease = lease;
  }

  /** Puts and deletes get the timestamp, and may wait for {@link #flush}. HFiles keep their own. */
  void send(HBasePart part, long timestamp) throws IOException {
    usedFiles |= part.isInFiles();
    if (!part.isInFiles() || !load(part)) {
      try (HBasePartReader reader = new HBasePartReader(client, part)) {
        reader.forEach(
            (id, fields) -> add(mutationOf(part, id, HBaseLayout.DOCUMENTS, timestamp, fields)));
      }
    }
    for (byte[] id : part.samples()) {
      add(mutationOf(part, id, HBaseLayout.SAMPLES, timestamp, HBaseLayout.EMPTY));
    }
  }

  boolean usedFiles() {
    return usedFiles;
  }

  void add(Mutation mutation) throws IOException {
    batch.add(mutation);
    bytes += mutation.heapSize();
    if (bytes > BATCH_BYTES) {
      flush();
    }
  }

  void flush() throws IOException {
    lease.confirm();
    client.call(
        "write",
        rows -> {
          try {
            rows.batch(batch, new Object[batch.size()]);
          } catch (InterruptedException e) {
            throw new InterruptedIOException("interrupted");
          }
          return batch;
        });
    batch.clear();
    bytes = 0;
  }

  private static Mutation mutationOf(
      HBasePart part, byte[] id, byte[] family, long timestamp, byte[] value) {
    return part.kind == HBasePart.Kind.DELETIONS
        ? new Delete(id).addColumns(family, HBaseLayout.EMPTY, timestamp)
        : new Put(id).addColumn(family, HBaseLayout.EMPTY, timestamp, value);
  }

  /**
   * Returns false if the rows have to be sent as puts. The commit is already decided, so it must
   * not fail because a region server cannot read the files, or the user may not load them. If a
   * region has split since the files were written, they are written again.
   */
  private boolean load(HBasePart staged) throws IOException {
    HBasePart part = staged;
    for (int tries = 1; ; tries++) {
      lease.confirm();
      try {
        return loadOnce(part);
      } catch (IOException | RuntimeException e) {
        HBaseConnector.rethrowOutOfMemory(e);
        if (tries == LOADS_TRIED || !saysFileSpansRegions(e)) {
          LOG.warn(
              "Cannot load {} into {} in bulk; sending its rows instead.",
              part.files(),
              client.name,
              e);
          return false;
        }
      }
      part = HBasePartBuilder.copyOf(staged, client, write, staged.timestamp, 0);
    }
  }

  /** HBase throws a plain IOException for this, so only its text tells it from other failures. */
  private static boolean saysFileSpansRegions(Exception failure) {
    return String.valueOf(failure.getMessage()).contains("fits into no region");
  }

  /**
   * A process that takes over the commit needs the same files. So the servers copy them and do not
   * move them, and HBase may not split them.
   */
  @SuppressWarnings("deprecation") // BulkLoadHFiles, which replaces this API, connects anew.
  private boolean loadOnce(HBasePart part) throws IOException {
    requireFiles(client, part);
    format = format == null ? HFileFormat.of(client) : format;
    String reason = format.reasonNotToLoad(part);
    if (reason != null) {
      LOG.warn("Sending the rows of {} to {} as puts: {}.", part.files(), client.name, reason);
      return false;
    }
    return client.connector.call(
        connection -> {
          Configuration conf = new Configuration(connection.getConfiguration());
          conf.setBoolean("hbase.loadincremental.fail.if.need.split.hfile", true);
          try (Admin admin = connection.getAdmin();
              Table rows = connection.getTable(client.name);
              RegionLocator regions = connection.getRegionLocator(client.name)) {
            new org.apache.hadoop.hbase.tool.LoadIncrementalHFiles(conf)
                .doBulkLoad(
                    Collections.singletonMap(HBaseLayout.DOCUMENTS, part.files()),
                    admin,
                    rows,
                    regions,
                    false,
                    true);
            return true;
          }
        });
  }

  /** Fails if a file is missing, which a bulk load would skip without an error. */
  static void requireFiles(HBaseTableClient client, HBasePart part) throws IOException {
    for (Path file : part.files()) {
      if (!client.staging.fileSystemOf(file).exists(file)) {
        throw client.table.refusal(
            "write", "the staged file " + file + " is gone, or on another machine.");
      }
    }
  }
}
