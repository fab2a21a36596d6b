package io.hiveojai.benchmarks;

import io.hiveojai.sql.Hive;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A statement's median time in seconds, and its answer. */
public record Timing(double seconds, List<String> answer) {
  private static final double SLOW_SECONDS = 10;

  /** After a warm-up, the median of three runs, or one run if the warm-up was slow. */
  public static Timing warm(Supplier<List<String>> work) {
    return median(work, once(work).seconds > SLOW_SECONDS ? 1 : 3);
  }

  /** Times a query as {@link #warm} does, and fails if it finds no row. */
  public static Timing ofQuery(Hive hive, String query) {
    Timing timing = warm(() -> hive.rows(query));
    if (timing.answer.isEmpty()) {
      throw new IllegalStateException("Cannot time a query that finds nothing: " + query);
    }
    return timing;
  }

  public static Timing once(Supplier<List<String>> work) {
    long start = System.nanoTime();
    List<String> answer = work.get();
    return new Timing((System.nanoTime() - start) / 1e9, answer.stream().sorted().toList());
  }

  private static Timing median(Supplier<List<String>> work, int runs) {
    return median(Stream.generate(() -> once(work)).limit(runs).toList());
  }

  /** Of runs that must all have the same answer. */
  public static Timing median(List<Timing> runs) {
    return runs.stream()
        .map(run -> run.agreeingWith(runs.get(0)))
        .sorted(Comparator.comparingDouble(Timing::seconds))
        .toList()
        .get((runs.size() - 1) / 2);
  }

  public Timing agreeingWith(Timing other) {
    if (!answer.equals(other.answer)) {
      throw new IllegalStateException("The answers differ: " + answer + " and " + other.answer);
    }
    return this;
  }
}
