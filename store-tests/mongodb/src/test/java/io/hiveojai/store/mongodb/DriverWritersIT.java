package io.hiveojai.store.mongodb;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.store.io.BackgroundTask;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ojai.store.Connection;
import org.ojai.store.DriverManager;
import org.ojai.store.QueryCondition;

/** The OJAI driver beside a program that uses MongoDB's own. */
class DriverWritersIT extends BehindProxy {
  private static final List<String> IDS = List.of("a", "b", "c");

  private static org.ojai.store.DocumentStore ordersOf(Connection connection, boolean buffered) {
    return connection.getStore(
        "/orders", connection.newDocument().set("ojai.buffer-writes", buffered));
  }

  @ParameterizedTest
  @CsvSource({"hits, false", "hits, true", "v, false", "v, true"})
  void noIncrementOfEitherSideIsLostOrDoubled(String theirField, boolean buffered)
      throws IOException {
    holding(IDS.stream().map(id -> "{_id: '" + id + "', v: 0, hits: 0}").toArray(String[]::new));
    AtomicBoolean over = new AtomicBoolean();
    BackgroundTask<Integer> program =
        new BackgroundTask<>(
            "other program",
            () -> {
              int rounds = 0;
              for (; !over.get(); rounds++) {
                IDS.forEach(id -> update(id, "{$inc: {" + theirField + ": 1}}"));
                // A field that never rests cannot be changed on a condition.
                LockSupport.parkNanos(theirField.equals("v") ? (rounds % 8) * 20_000_000L : 0);
              }
              return rounds;
            });
    try (Connection connection =
            DriverManager.getConnection("ojai:hive-ojai:" + server().uriOf(database));
        org.ojai.store.DocumentStore ojai = ordersOf(connection, buffered)) {
      for (int i = 0; i < 5; i++) {
        IDS.forEach(id -> ojai.increment(id, "v", 1));
        ojai.flush();
      }
    } finally {
      over.set(true);
    }

    int theirs = program.await();
    int onV = theirField.equals("v") ? theirs : 0;
    assertStored(
        IDS.stream()
            .map(id -> "{_id: '%s', v: %s, hits: %s}".formatted(id, 5 + onV, theirs - onV))
            .toArray(String[]::new));
  }

  @Test
  void aConditionIsTestedAgainAfterALastMomentChange() throws IOException {
    holding("{_id: 'a', state: 'old'}");
    beforeWrite(1, () -> update("a", "{$set: {state: 'new'}}"));

    try (Connection connection =
            DriverManager.getConnection("ojai:hive-ojai:" + proxy.uriOf(database));
        org.ojai.store.DocumentStore ojai = ordersOf(connection, false)) {
      assertThat(
              ojai.checkAndDelete(
                  "a",
                  connection.newCondition().is("state", QueryCondition.Op.EQUAL, "old").build()))
          .isFalse();
    }
    assertStored("{_id: 'a', state: 'new'}");
  }
}
