package io.hiveojai.hive.commit;

import io.hiveojai.store.StagedPart;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/** What one task attempt staged, or that it gave up after taking rows. */
final class Receipt {
  private final TaskAttempt attempt;
  private final long rows;
  private final @Nullable StagedPart part;

  Receipt(TaskAttempt attempt, long rows, @Nullable StagedPart part) {
    this.attempt = attempt;
    this.rows = rows;
    this.part = part;
  }

  /**
   * Picks one attempt of each task, in a fixed order. Hive can close the writer of an attempt whose
   * input failed half-way as if all were well, so the one with the most rows counts, and only among
   * equals the latest.
   */
  static List<StagedPart> choose(List<Receipt> receipts, String table) throws IOException {
    Map<String, Map<Integer, List<Receipt>>> tasks = new TreeMap<>();
    for (Receipt receipt : receipts) {
      Map<Integer, List<Receipt>> attempts =
          tasks.computeIfAbsent(
              receipt.attempt.task, task -> new TreeMap<>(Comparator.reverseOrder()));
      if (receipt.part != null) {
        attempts.computeIfAbsent(receipt.attempt.number, number -> new ArrayList<>()).add(receipt);
      }
    }
    List<StagedPart> parts = new ArrayList<>();
    for (Map<Integer, List<Receipt>> attempts : tasks.values()) {
      // Once a read has failed in a JVM, Hive on Tez aborts later tasks there yet calls them done.
      if (attempts.isEmpty()) {
        throw new IOException(
            "Cannot write table "
                + table
                + ": Hive aborted a task without running it again, so rows would be missing."
                + " Run the statement again in a new session.");
      }
      Collections.max(attempts.values(), Comparator.comparingLong(Receipt::totalRows))
          .forEach(receipt -> parts.add(Objects.requireNonNull(receipt.part)));
    }
    return parts;
  }

  void write(DataOutput out) throws IOException {
    out.writeUTF(attempt.task);
    out.writeInt(attempt.number);
    out.writeLong(rows);
    WritableUtils.writeCompressedByteArray(out, part == null ? null : part.state());
  }

  static Receipt read(DataInput in) throws IOException {
    TaskAttempt attempt = new TaskAttempt(in.readUTF(), in.readInt());
    long rows = in.readLong();
    byte[] state = WritableUtils.readCompressedByteArray(in);
    return new Receipt(attempt, rows, state == null ? null : new StagedPart(state));
  }

  private static long totalRows(List<Receipt> receipts) {
    return receipts.stream().mapToLong(receipt -> receipt.rows).sum();
  }
}
