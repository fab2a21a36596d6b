package io.hiveojai.sql;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A statement that {@link Hive#start} began. Each method waits for its end. */
public final class Running {
  private final String statement;
  private final CompletableFuture<List<Object[]>> result;

  Running(String statement, CompletableFuture<List<Object[]>> result) {
    this.statement = statement;
    this.result = result;
  }

  /** Throws if the statement failed. */
  public void finish() {
    Patience.await(result, statement);
  }

  /** As {@link Hive#rows}. */
  public List<String> rows() {
    return Patience.await(result, statement).stream()
        .map(row -> Arrays.stream(row).map(Running::spell).collect(joining(" | ")))
        .collect(toList());
  }

  /** As {@link Hive#failure}. */
  public String failure() {
    List<String> rows;
    try {
      rows = rows();
    } catch (StatementFailure e) {
      return e.reason();
    }
    throw new AssertionError("Expected a failure, but got " + rows + " from " + statement);
  }

  CompletableFuture<?> result() {
    return result;
  }

  // Dates, times, decimals and nested values arrive as the text that Hive made of them.
  private static String spell(@Nullable Object value) {
    if (value instanceof byte[]) {
      StringBuilder hex = new StringBuilder();
      for (byte b : (byte[]) value) {
        hex.append(String.format("%02X", b));
      }
      return hex.toString();
    }
    return value == null ? "NULL" : value.toString();
  }
}
