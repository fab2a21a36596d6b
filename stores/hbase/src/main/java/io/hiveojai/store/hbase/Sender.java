package io.hiveojai.store.hbase;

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

/** Gets parts into the table: HFiles by bulk load, and the rest as puts and deletes. */
final class Sender {
  private static final Logger LOG = LoggerFactory.getLogger(Sender.class);
  private static final long BATCH_BYTES = 2 << 20;
  private static final int LOADS_TRIED = 3;

  private final HBaseTable table;
  private final WriteId write;
  private final CommitLease lease;
  private final List<Mutation> batch = new ArrayList<>();
  private long bytes;
  private boolean usedFiles;
  private @Nullable FileFormat format;

  Sender(HBaseTable table, WriteId write, CommitLease lease) {
    this.write = write;
    this.table = table;
    this.lease = lease;
  }

  /** Puts and deletes get the stamp, and may wait for {@link #flush}. HFiles keep their own. */
  void send(Part part, long stamp) throws IOException {
    usedFiles |= part.isInFiles();
    if (!part.isInFiles() || !load(part)) {
      try (PartReader reader = new PartReader(table, part)) {
        reader.forEach((id, fields) -> add(mutationOf(part, id, Layout.DOCUMENTS, stamp, fields)));
      }
    }
    for (byte[] id : part.samples) {
      add(mutationOf(part, id, Layout.SAMPLES, stamp, Layout.NONE));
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
    table.call(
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
      Part part, byte[] id, byte[] family, long stamp, byte[] value) {
    return part.kind == Part.Kind.DELETIONS
        ? new Delete(id).addColumns(family, Layout.NONE, stamp)
        : new Put(id).addColumn(family, Layout.NONE, stamp, value);
  }

  /**
   * The commit is decided, so it must not fail because a region server cannot read the files, or
   * the user may not load them. Returns false if their rows have to be sent instead.
   */
  private boolean load(Part staged) throws IOException {
    Part part = staged;
    for (int tries = 1; ; tries++) {
      lease.confirm();
      try {
        return loadOnce(part);
      } catch (IOException | RuntimeException e) {
        Link.rethrowOutOfMemory(e);
        if (tries == LOADS_TRIED
            || !String.valueOf(e.getMessage()).contains("fits into no region")) {
          LOG.warn(
              "Cannot load {} into {} in bulk; sending its rows instead.",
              part.files,
              table.name,
              e);
          return false;
        }
      }
      part = Run.copyOf(staged, table, write, staged.stamp, 0);
    }
  }

  /** The files must outlast a failure. So the servers copy them, and HBase may not split them. */
  @SuppressWarnings("deprecation") // The successor of this class makes a connection of its own.
  private boolean loadOnce(Part part) throws IOException {
    requireFiles(table, part);
    format = format == null ? FileFormat.of(table) : format;
    String objection = format.objectionTo(part);
    if (objection != null) {
      LOG.warn("Sending the rows of {} to {} as puts: {}.", part.files, table.name, objection);
      return false;
    }
    return table.store.link.call(
        connection -> {
          Configuration conf = new Configuration(connection.getConfiguration());
          conf.setBoolean("hbase.loadincremental.fail.if.need.split.hfile", true);
          try (Admin admin = connection.getAdmin();
              Table rows = connection.getTable(table.name);
              RegionLocator regions = connection.getRegionLocator(table.name)) {
            new org.apache.hadoop.hbase.tool.LoadIncrementalHFiles(conf)
                .doBulkLoad(
                    Collections.singletonMap(Layout.DOCUMENTS, part.files),
                    admin,
                    rows,
                    regions,
                    false,
                    true);
            return true;
          }
        });
  }

  /** A bulk load would skip a missing file in silence. */
  static void requireFiles(HBaseTable table, Part part) throws IOException {
    for (Path file : part.files) {
      if (!table.staging.fileSystemOf(file).exists(file)) {
        throw table.refusal(
            "write", "the staged file " + file + " is gone, or on another machine.");
      }
    }
  }
}
