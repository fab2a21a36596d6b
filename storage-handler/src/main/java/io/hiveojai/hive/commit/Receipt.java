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
import java.util.TreeMap;

/** What one task attempt staged. */
final class Receipt {
  private final TaskAttempt attempt;
  private final long rows;
  private final StagedPart part;

  Receipt(TaskAttempt attempt, long rows, StagedPart part) {
    this.attempt = attempt;
    this.rows = rows;
    this.part = part;
  }

  /**
   * Picks one attempt of each task, in a fixed order. Hive can close the writer of an attempt whose
   * input failed half-way as if all were well, so the one with the most rows counts, and only among
   * equals the latest.
   */
  static List<StagedPart> choose(List<Receipt> receipts) {
    Map<String, Map<Integer, List<Receipt>>> tasks = new TreeMap<>();
    for (Receipt receipt : receipts) {
      tasks
          .computeIfAbsent(receipt.attempt.task, task -> new TreeMap<>(Comparator.reverseOrder()))
          .computeIfAbsent(receipt.attempt.number, number -> new ArrayList<>())
          .add(receipt);
    }
    List<StagedPart> parts = new ArrayList<>();
    for (Map<Integer, List<Receipt>> attempts : tasks.values()) {
      Collections.max(attempts.values(), Comparator.comparingLong(Receipt::totalRows))
          .forEach(receipt -> parts.add(receipt.part));
    }
    return parts;
  }

  void write(DataOutput out) throws IOException {
    out.writeUTF(attempt.task);
    out.writeInt(attempt.number);
    out.writeLong(rows);
    out.writeInt(part.state().length);
    out.write(part.state());
  }

  static Receipt read(DataInput in) throws IOException {
    TaskAttempt attempt = new TaskAttempt(in.readUTF(), in.readInt());
    long rows = in.readLong();
    byte[] state = new byte[in.readInt()];
    in.readFully(state);
    return new Receipt(attempt, rows, new StagedPart(state));
  }

  private static long totalRows(List<Receipt> receipts) {
    return receipts.stream().mapToLong(receipt -> receipt.rows).sum();
  }
}
