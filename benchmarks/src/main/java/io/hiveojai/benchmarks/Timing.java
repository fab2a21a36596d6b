package io.hiveojai.benchmarks;

import io.hiveojai.sql.Hive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A query's median time in seconds, and its answer. */
record Timing(double seconds, List<String> answer) {
  /** One run more than {@code runs} is made, and the first is not counted. */
  static Timing of(Hive hive, String query, int runs) {
    List<String> answer = hive.rows(query);
    List<Double> seconds = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      seconds.add(seconds(() -> hive.rows(query)));
    }
    Collections.sort(seconds);
    return new Timing(seconds.get((runs - 1) / 2), answer.stream().sorted().toList());
  }

  static double seconds(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  Timing agreeingWith(Timing other) {
    if (!answer.equals(other.answer)) {
      throw new IllegalStateException("The answers differ: " + answer + " and " + other.answer);
    }
    return this;
  }
}
