package io.hiveojai.store.hbase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.hiveojai.driver.WriteOutcomeUnknownException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.ojai.Document;
import org.ojai.json.Json;
import org.ojai.store.Connection;
import org.ojai.store.DocumentStore;
import org.ojai.store.DriverManager;
import org.ojai.store.exceptions.MultiOpException;

/** The OJAI driver's buffered writes on HBase. */
class DriverIT {
  private Connection connection;
  private DocumentStore store;

  @BeforeEach
  void connect() throws IOException {
    Document options =
        Json.newDocument()
            .set("ojai.buffer-writes", true)
            .set("ojai.commit.lease", "500ms")
            .set("hbase.client.pause", 20);
    connection =
        DriverManager.getConnection(
            "ojai:hive-ojai:"
                + HBaseTestCluster.uriOf(HBaseTestCluster.shared())
                + "?namespace="
                + HBaseTestCluster.newNamespace(),
            options);
    store = connection.createStore("/t");
  }

  @AfterEach
  void heal() {
    RegionTripwire.reset();
  }

  @Test
  void anIncrementIsAppliedOnceWhereverItsFlushFailed() {
    List<Throwable> failures = new ArrayList<>();
    for (int step = 1; failures.size() == step - 1; step++) {
      store.increment("a", "n", 1);

      RegionTripwire.failFrom(step);
      Throwable failure = catchThrowable(store::flush);
      RegionTripwire.reset();

      // A scan waits for a commit that was cut short, and finishes it.
      assertThat(store.find().iterator().next().getInt("n")).as("step " + step).isEqualTo(step);
      if (failure != null) {
        failures.add(failure);
      }
    }

    assertThat(failures.get(0)).hasMessageContaining("writes are kept");
    assertThat(failures.get(failures.size() - 1))
        .hasCauseInstanceOf(WriteOutcomeUnknownException.class);
  }

  @Test
  void aDocumentThatIsTooLargeDoesNotHoldUpTheOthers() {
    store.insert("a", connection.newDocument());
    store.insert("huge", connection.newDocument().set("bytes", new byte[10_000_000]));

    assertThatThrownBy(store::flush)
        .isInstanceOf(MultiOpException.class)
        .hasMessageContainingAll("1 of the writes", "\"huge\"", "limit of 10000000 on HBase");

    assertThat(store.find()).extracting(Document::getIdString).containsExactly("a");
  }
}
