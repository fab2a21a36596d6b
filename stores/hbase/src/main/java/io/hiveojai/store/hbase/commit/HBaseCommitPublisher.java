package io.hiveojai.store.hbase.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.store.hbase.connection.HBaseTableClient;
import io.hiveojai.store.hbase.layout.HBaseLayout;
import io.hiveojai.store.hbase.read.HBaseRowScanner;
import io.hiveojai.store.hbase.write.CellTimestamps;
import io.hiveojai.store.hbase.write.HBasePart;
import io.hiveojai.store.hbase.write.HBasePartBuilder;
import io.hiveojai.store.hbase.write.HBasePartReader;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.server.CommitIntent;
import io.hiveojai.store.server.CommitLease;
import io.hiveojai.store.server.CommitPublisher;
import io.hiveojai.store.server.CommitState;
import io.hiveojai.store.write.KeyedDocument;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * HBase's side of the commit protocol. It applies the parts in order, and saves the number of
 * finished parts as the commit's progress, in {@link CommitLease#step}.
 */
public final class HBaseCommitPublisher implements CommitPublisher {
  /**
   * The intent holds the small parts themselves, and is stored in one request. Parts beyond this
   * size are moved to files, to stay well below HBase's limit for a request.
   */
  private static final long LARGEST_INTENT = 160 << 20;

  private final HBaseTableClient client;
  private boolean madeFiles;

  /** The timestamp in the files of the write that was last prepared. */
  private long stagedTimestamp;

  public HBaseCommitPublisher(HBaseTableClient client) {
    this.client = client;
  }

  @Override
  public List<byte[]> prepare(WriteId write, List<StagedPart> staged) throws IOException {
    List<byte[]> states = new ArrayList<>();
    stagedTimestamp = CellTimestamps.lowest(write);
    long bytes = 0;
    for (StagedPart next : staged) {
      HBasePart part = HBasePart.decode(next.state());
      bytes += next.state().length;
      if (bytes > LARGEST_INTENT && !part.isInFiles()) {
        part =
            HBasePartBuilder.copyOf(part, client, write, CellTimestamps.forFiles(client, write), 0);
        states.add(part.encode());
      } else if (part.rows() > 0) {
        states.add(next.state());
      }
      stagedTimestamp = Math.max(stagedTimestamp, part.timestamp);
    }
    return states;
  }

  @Override
  public long versionAfter(long version, int parts) {
    return CellTimestamps.versionAfter(version, stagedTimestamp, parts);
  }

  @Override
  public boolean isLogged(WriteId write) throws IOException {
    return client.call("read", rows -> rows.exists(logEntryOf(write.uuid())));
  }

  /** Whether the log shows that the write made the version. Its entries expire after some days. */
  public boolean hasMade(UUID write, long version) throws IOException {
    Result logged = client.call("read", rows -> rows.get(logEntryOf(write)));
    return Arrays.equals(logged.value(), Bytes.toBytes(version));
  }

  @Override
  public boolean mustCheck(CommitIntent intent, boolean overtaken) throws IOException {
    return (overtaken && intent.write().hasRead())
        || intent.parts(HBasePart::decode).stream().anyMatch(HBasePart::isInFiles);
  }

  @Override
  public Optional<String> check(CommitState state, CommitIntent intent) throws IOException {
    BulkLoadHistory history = BulkLoadHistory.of(state);
    long base = intent.write().baseVersion();
    boolean mayConflict = intent.write().hasRead() && state.version() != base;
    if (mayConflict && history.days.mayHaveForgottenSince(base, System.currentTimeMillis())) {
      throw client.table.refusal(
          "write",
          "the write began over "
              + CommitDays.LONGEST_WRITE.toDays()
              + " days ago, and HBase may have forgotten which documents were deleted since.");
    }
    for (HBasePart part : intent.parts(HBasePart::decode)) {
      HBasePartLoader.requireFiles(client, part);
      HBasePartReader.requireReadable(client, part);
      if (!mayConflict) {
        continue;
      }
      try (ChangedRowFinder conflicts =
          new ChangedRowFinder(
              client,
              part,
              history.timestampBefore(base),
              timestamp -> history.isAfter(timestamp, base))) {
        KeyedDocument first = conflicts.next();
        if (first != null) {
          return Optional.of("the " + client.table.document(first.id()));
        }
      }
    }
    return Optional.empty();
  }

  @Override
  public void apply(CommitIntent intent, CommitLease lease) throws IOException {
    WriteId write = intent.write();
    List<HBasePart> parts = intent.parts(HBasePart::decode);
    long staged = CellTimestamps.staged(write, parts);
    // An overwrite deletes all cells that are older than its own. If another commit came after the
    // files were staged, their cells are too old for that, and are written again.
    boolean rewrites = intent.overwrites() && lease.state().version() > staged;
    HBasePartLoader loader = new HBasePartLoader(client, write, lease);
    // Cells with a higher timestamp hide the staged ones. An earlier load with the same timestamp
    // can hide them too, as HBase can lose the order of two loads if the later one meets a flush.
    long hidingAfter =
        BulkLoadHistory.of(lease.state()).mayHaveLoaded(staged) ? staged - 1 : staged;
    for (int index = lease.step(); index < parts.size(); index++) {
      HBasePart part = parts.get(index);
      long timestamp = CellTimestamps.ofPart(intent, index);
      if (!part.isInFiles()) {
        loader.send(part, timestamp);
        continue;
      }
      loader.flush();
      if (rewrites || part.timestamp != staged || part.kind == HBasePart.Kind.DELETIONS) {
        loader.send(
            HBasePartBuilder.copyOf(part, client, write, timestamp, client.staging.bulkBytes()),
            timestamp);
      } else {
        loader.send(copyHidden(part, write, hidingAfter, timestamp), timestamp);
        loader.send(part, timestamp);
      }
      loader.flush();
      lease.advanceTo(index + 1);
    }
    if (intent.overwrites() && lease.state().version() > 0) {
      loader.flush();
      loader.send(
          deletionsBefore(rewrites ? CellTimestamps.ofPart(intent, 0) : staged, intent),
          intent.version());
    }
    loader.add(HBaseLayout.expiringPut(logRowOf(write.uuid()), Bytes.toBytes(intent.version())));
    loader.flush();
    madeFiles = loader.usedFiles();
  }

  @Override
  public byte[] storeDataAfter(CommitState state, CommitIntent intent) throws IOException {
    return BulkLoadHistory.of(state).after(intent, intent.parts(HBasePart::decode));
  }

  /** A write that had no HFiles makes no call to the file system. */
  @Override
  public void tidy(CommitIntent intent) throws IOException {
    List<Path> folders =
        intent.parts(HBasePart::decode).stream()
            .filter(HBasePart::isInFiles)
            .map(part -> part.files().get(0).getParent())
            .collect(Collectors.toList());
    if (madeFiles || !folders.isEmpty()) {
      client.staging.deleteAfterCommit(intent.write(), folders);
    }
  }

  /**
   * Copies, with a new timestamp, the part's documents that newer cells in the table would hide.
   */
  private HBasePart copyHidden(HBasePart part, WriteId write, long since, long timestamp)
      throws IOException {
    try (HBasePartBuilder builder =
            new HBasePartBuilder(client, write, part.kind, timestamp, client.staging.bulkBytes());
        ChangedRowFinder hidden = new ChangedRowFinder(client, part, since, any -> true)) {
      for (KeyedDocument entry; (entry = hidden.next()) != null; ) {
        builder.add(entry.id(), entry.fields());
      }
      return builder.finish();
    }
  }

  /** Returns a part that deletes all documents with a lower timestamp. */
  private HBasePart deletionsBefore(long timestamp, CommitIntent intent) throws IOException {
    try (HBasePartBuilder builder =
            new HBasePartBuilder(
                client,
                intent.write(),
                HBasePart.Kind.DELETIONS,
                intent.version(),
                client.staging.bulkBytes());
        HBaseRowScanner all = new HBaseRowScanner(client, HBaseRowScanner.keys(IdRange.ALL))) {
      for (Cell cell; (cell = all.next()) != null; ) {
        if (cell.getTimestamp() < timestamp) {
          builder.add(CellUtil.cloneRow(cell), HBaseLayout.EMPTY);
        }
      }
      return builder.finish();
    }
  }

  private static Get logEntryOf(UUID write) {
    return new Get(logRowOf(write)).addFamily(HBaseLayout.COMMITS);
  }

  private static byte[] logRowOf(UUID write) {
    return write.toString().getBytes(UTF_8);
  }
}
