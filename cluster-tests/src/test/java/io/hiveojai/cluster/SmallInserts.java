package io.hiveojai.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Not run by default: a thousand one-row INSERTs through one HiveServer2, which runs the tasks. */
class SmallInserts extends OnCluster {
  private static final int STRETCHES = 5;
  private static final int INSERTS = 200;

  @Test
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  void measure() throws IOException {
    Client hive = cluster.first.session().inLocalMode();
    String table = hive.newTable();
    System.out.println(
        "| INSERTs | median, ms | heap, MB | threads | open files | files to read | files with"
            + " history |");
    Footprint first = null;
    for (int stretch = 0; stretch < STRETCHES; stretch++) {
      long[] nanos = new long[INSERTS];
      for (int i = 0; i < INSERTS; i++) {
        long start = System.nanoTime();
        hive.run("INSERT INTO %s VALUES ('%s', %d)".formatted(table, UUID.randomUUID(), i));
        nanos[i] = System.nanoTime() - start;
      }
      Arrays.sort(nanos);
      Footprint server = Footprint.of(cluster.first);
      Tripwire.OPENED.clear();
      assertThat(hive.all(table)).hasSize((stretch + 1) * INSERTS);
      long read = Tripwire.OPENED.stream().filter(path -> path.contains("/data-")).count();
      System.out.printf(
          "| %d | %d | %d | %d | %d | %d | %d |%n",
          (stretch + 1) * INSERTS,
          nanos[INSERTS / 2] / 1_000_000,
          server.heapBytes() >> 20,
          server.threads(),
          server.descriptors(),
          read,
          filesOf(table).size());
      first = first == null ? server : first;
      assertThat(read).isLessThan(20);
      assertThat(server.heapBytes()).isLessThan(first.heapBytes() * 3 / 2);
    }
  }
}
