package io.hiveojai.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
class LeakIT extends OnCluster {
  private static final int SESSIONS = 12;

  private static final Duration PATIENCE = Duration.ofSeconds(180);

  /** Hadoop's and Paimon's idle threads end after a minute, and hold their session until then. */
  private static final Duration IDLE = Duration.ofSeconds(70);

  @Test
  void reconnectingAndAddingTheJarAgainLeavesNothing() throws Exception {
    HiveServer server = cluster.second;
    server.kill();
    String table = cluster.first.session().newTable();
    // As many as fill HiveServer2's own pool of threads.
    visit(server, table, 5);
    Thread.sleep(IDLE.toMillis());
    Footprint before = Footprint.of(server);

    visit(server, table, SESSIONS);

    Footprint after = Footprint.of(server);
    for (Instant end = Instant.now().plus(PATIENCE);
        !isLevel(before, after) && Instant.now().isBefore(end);
        after = Footprint.of(server)) {
      Thread.sleep(10_000);
    }
    assertThat(isLevel(before, after)).as(before + " became " + after).isTrue();
  }

  private static boolean isLevel(Footprint before, Footprint after) {
    return after.pluginCopies() <= before.pluginCopies()
        && after.threads() <= before.threads()
        && after.descriptors() <= before.descriptors()
        && after.temporaryFiles() <= before.temporaryFiles();
  }

  private static void visit(HiveServer server, String table, int sessions) {
    for (int i = 0; i < sessions; i++) {
      try (Client hive = server.connect("alice").addPlugin().addPlugin().inLocalMode()) {
        hive.run(
            // The cost-based optimizer has a cache of its own that holds its latest sessions.
            "SET hive.cbo.enable=false",
            "DROP TABLE " + hive.newTable(),
            "INSERT INTO " + table + " VALUES ('a', " + i + ")");
        assertThat(hive.addPlugin().all(table)).containsExactly("a " + i);
        assertThat(hive.rows("SELECT sum(n) FROM " + table)).containsExactly("" + i);
      }
    }
  }
}
