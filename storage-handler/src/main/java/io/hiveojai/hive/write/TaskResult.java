package io.hiveojai.hive.write;

import io.hiveojai.store.write.StagedPart;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/**
 * What one writer of a task attempt staged. If there is no part, the writer either got no rows or
 * was aborted after taking some.
 */
final class TaskResult {
  private final TaskAttempt attempt;
  private final long rows;
  private final @Nullable StagedPart part;

  TaskResult(TaskAttempt attempt, long rows, @Nullable StagedPart part) {
    this.attempt = attempt;
    this.rows = rows;
    this.part = part;
  }

  /** The parts of one attempt of each task, in a fixed order. */
  static List<StagedPart> choose(List<TaskResult> results, String table) throws IOException {
    Map<String, NavigableMap<Integer, List<TaskResult>>> tasks = new TreeMap<>();
    for (TaskResult result : results) {
      tasks
          .computeIfAbsent(result.attempt.task, task -> new TreeMap<>())
          .computeIfAbsent(result.attempt.number, number -> new ArrayList<>())
          .add(result);
    }
    List<StagedPart> parts = new ArrayList<>();
    for (NavigableMap<Integer, List<TaskResult>> attempts : tasks.values()) {
      List<TaskResult> winner = winnerOf(attempts);
      // Once a read has failed in a JVM, Hive on Tez aborts later tasks there, yet reports success.
      if (wasAborted(winner)) {
        throw new IOException(
            "Cannot write table "
                + table
                + ": Hive aborted a task without running it again, so rows would be missing."
                + " Run the statement again in a new session.");
      }
      for (TaskResult result : winner) {
        if (result.part != null) {
          parts.add(result.part);
        }
      }
    }
    return parts;
  }

  /**
   * The job has succeeded, so if attempts run one after another, the last one succeeded. Of
   * speculative twins either may have, and Hive can close the writer of a twin whose input failed
   * half-way as if all were well. So the twin with the most rows wins, and among equals the latest.
   */
  private static List<TaskResult> winnerOf(NavigableMap<Integer, List<TaskResult>> attempts) {
    List<TaskResult> last = attempts.lastEntry().getValue();
    return last.get(0).attempt.mayHaveTwin
        ? Collections.max(
            attempts.descendingMap().values(), Comparator.comparingLong(TaskResult::stagedRows))
        : last;
  }

  void write(DataOutput out) throws IOException {
    out.writeUTF(attempt.task);
    out.writeInt(attempt.number);
    out.writeBoolean(attempt.mayHaveTwin);
    out.writeLong(rows);
    WritableUtils.writeCompressedByteArray(out, part == null ? null : part.state());
  }

  static TaskResult read(DataInput in) throws IOException {
    TaskAttempt attempt = new TaskAttempt(in.readUTF(), in.readInt(), in.readBoolean());
    long rows = in.readLong();
    byte[] state = WritableUtils.readCompressedByteArray(in);
    return new TaskResult(attempt, rows, state == null ? null : new StagedPart(state));
  }

  private static boolean wasAborted(List<TaskResult> attempt) {
    return attempt.stream().anyMatch(result -> result.part == null && result.rows > 0);
  }

  /** A twin without rows may have been stopped before its first, so it ranks below any other. */
  private static long stagedRows(List<TaskResult> attempt) {
    long rows = attempt.stream().mapToLong(result -> result.rows).sum();
    return wasAborted(attempt) ? 0 : rows == 0 ? -1 : rows;
  }
}
