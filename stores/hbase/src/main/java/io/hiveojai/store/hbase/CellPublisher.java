package io.hiveojai.store.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.util.Bytes;

/** Carries out a commit on HBase, part by part. A step is the number of parts that are done. */
final class CellPublisher implements CommitPublisher {
  /** Well below what HBase takes in one request. */
  private static final long LARGEST_INTENT = 160 << 20;

  private final HBaseTable table;
  private boolean madeFiles;

  /** The timestamp in the files of the write that was last prepared. */
  private long stagedStamp;

  CellPublisher(HBaseTable table) {
    this.table = table;
  }

  @Override
  public List<byte[]> prepare(WriteId write, List<StagedPart> staged) throws IOException {
    List<byte[]> states = new ArrayList<>();
    stagedStamp = Stamps.lowest(write);
    long bytes = 0;
    for (StagedPart next : staged) {
      Part part = Part.decode(next.state());
      bytes += next.state().length;
      if (bytes > LARGEST_INTENT && !part.isInFiles()) {
        part = Run.copyOf(part, table, write, Stamps.forFiles(table, write), 0);
        states.add(part.encode());
      } else if (part.rows > 0) {
        states.add(next.state());
      }
      stagedStamp = Math.max(stagedStamp, part.stamp);
    }
    return states;
  }

  @Override
  public long versionAfter(long version, int parts) {
    return Stamps.versionAfter(version, stagedStamp, parts);
  }

  @Override
  public boolean isLogged(WriteId write) throws IOException {
    return table.call(
        "read", rows -> rows.exists(new Get(logRowOf(write.uuid())).addFamily(Layout.COMMITS)));
  }

  /** Whether the log still shows that this write made this version. */
  boolean hasMade(UUID write, long version) throws IOException {
    Result logged =
        table.call("read", rows -> rows.get(new Get(logRowOf(write)).addFamily(Layout.COMMITS)));
    return Arrays.equals(logged.value(), Bytes.toBytes(version));
  }

  @Override
  public boolean mustCheck(CommitIntent intent, boolean overtaken) throws IOException {
    return (overtaken && intent.write().hasRead())
        || intent.parts(Part::decode).stream().anyMatch(Part::isInFiles);
  }

  @Override
  public Optional<String> check(CommitState head, CommitIntent intent) throws IOException {
    Notes notes = Notes.of(head);
    long base = intent.write().baseVersion();
    boolean mayConflict = intent.write().hasRead() && head.version() != base;
    if (mayConflict && notes.days.mayHaveForgottenSince(base, System.currentTimeMillis())) {
      throw table.refusal(
          "write",
          "the write began over "
              + CommitDays.LONGEST_WRITE.toDays()
              + " days ago, and HBase may have forgotten which documents were deleted since.");
    }
    for (Part part : intent.parts(Part::decode)) {
      Sender.requireFiles(table, part);
      PartReader.requireReadable(table, part);
      if (!mayConflict) {
        continue;
      }
      try (Overlaps conflicts =
          new Overlaps(table, part, notes.stampBefore(base), stamp -> notes.isAfter(stamp, base))) {
        KeyedDocument first = conflicts.next();
        if (first != null) {
          return Optional.of("the " + table.document(first.id()));
        }
      }
    }
    return Optional.empty();
  }

  @Override
  public void apply(CommitIntent intent, CommitLease lease) throws IOException {
    WriteId write = intent.write();
    List<Part> parts = intent.parts(Part::decode);
    long staged = Stamps.staged(write, parts);
    // An overwrite tells its own cells by their timestamps, so none may be older than another's.
    boolean restamps = intent.overwrites() && lease.state().version() > staged;
    Sender sender = new Sender(table, write, lease);
    // HBase can lose the order of two loads with one timestamp, if the later meets a flush.
    long hidingAfter = Notes.of(lease.state()).hasLoadStamped(staged) ? staged - 1 : staged;
    for (int index = lease.step(); index < parts.size(); index++) {
      Part part = parts.get(index);
      long stamp = Stamps.ofPart(intent, index);
      if (!part.isInFiles()) {
        sender.send(part, stamp);
        continue;
      }
      sender.flush();
      if (restamps || part.stamp != staged || part.kind == Part.Kind.DELETIONS) {
        sender.send(Run.copyOf(part, table, write, stamp, table.bulkBytes()), stamp);
      } else {
        sender.send(overtakenIn(part, write, hidingAfter, stamp), stamp);
        sender.send(part, stamp);
      }
      sender.flush();
      lease.advanceTo(index + 1);
    }
    if (intent.overwrites() && lease.state().version() > 0) {
      sender.flush();
      sender.send(
          olderThan(restamps ? Stamps.ofPart(intent, 0) : staged, intent), intent.version());
    }
    sender.add(Layout.shortLived(logRowOf(write.uuid()), Bytes.toBytes(intent.version())));
    sender.flush();
    madeFiles = sender.usedFiles();
  }

  @Override
  public byte[] storeDataAfter(CommitState head, CommitIntent intent) throws IOException {
    return Notes.of(head).after(intent, intent.parts(Part::decode));
  }

  /** A small write leaves the file system alone. */
  @Override
  public void tidy(CommitIntent intent) throws IOException {
    List<Part> parts = intent.parts(Part::decode);
    if (madeFiles || parts.stream().anyMatch(Part::isInFiles)) {
      table.staging.deleteAfterCommit(intent.write(), parts);
    }
  }

  /** The part's documents that a cell with a higher timestamp would hide, stamped anew. */
  private Part overtakenIn(Part part, WriteId write, long since, long stamp) throws IOException {
    try (Run run = new Run(table, write, part.kind, stamp, table.bulkBytes());
        Overlaps hidden = new Overlaps(table, part, since, any -> true)) {
      for (KeyedDocument entry; (entry = hidden.next()) != null; ) {
        run.add(entry.id(), entry.fields());
      }
      return run.finish();
    }
  }

  /** The deletion of all documents with a lower timestamp. */
  private Part olderThan(long stamp, CommitIntent intent) throws IOException {
    try (Run run =
            new Run(
                table, intent.write(), Part.Kind.DELETIONS, intent.version(), table.bulkBytes());
        Cells all = new Cells(table, Cells.keys(IdRange.ALL))) {
      for (Cell cell; (cell = all.next()) != null; ) {
        if (cell.getTimestamp() < stamp) {
          run.add(CellUtil.cloneRow(cell), Layout.NONE);
        }
      }
      return run.finish();
    }
  }

  private static byte[] logRowOf(UUID write) {
    return write.toString().getBytes(UTF_8);
  }
}
