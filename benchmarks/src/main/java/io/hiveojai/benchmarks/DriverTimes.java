package io.hiveojai.benchmarks;

import io.hiveojai.sql.Hive;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.ojai.store.Connection;
import org.ojai.store.DocumentStore;
import org.ojai.store.DriverManager;

/** Times the OJAI driver on two million documents, beside Hive on the same table. */
public final class DriverTimes {
  private static final int DOCUMENTS = Integer.getInteger("rows", 2_000_000);
  private static final int HIVE_LOOKUPS = 40;
  private static final int SINGLE_WRITES = 200;
  private static final int BUFFERED_WRITES = 200_000;

  private DriverTimes() {}

  public static void main(String[] args) {
    HiveRun.thenExit(DriverTimes::run);
  }

  private static void run(Hive hive) throws IOException {
    FlatFiles.writeJson(hive.scratch().resolve("rows.json"), DOCUMENTS);
    hive.run(
        "CREATE EXTERNAL TABLE stage %s ROW FORMAT SERDE '%s' LOCATION '%s'"
            .formatted(
                FlatFiles.columns(RowShape.FLAT),
                JsonSerDes.OURS.className,
                hive.scratch().toUri()),
        "CREATE TABLE t "
            + FlatFiles.columns(RowShape.FLAT)
            + " STORED BY 'io.hiveojai.DocumentStorageHandler' TBLPROPERTIES"
            + " ('ojai.table.name'='/t', 'ojai.column.id'='id')",
        "INSERT INTO t SELECT * FROM stage");
    List<String> ids = new ArrayList<>(hive.rows("SELECT id FROM t WHERE pmod(account, 500) = 0"));
    Collections.shuffle(ids, new Random(1));

    try (Connection connection =
            DriverManager.getConnection("ojai:hive-ojai:" + hive.store().toUri());
        DocumentStore store = connection.getStore("/t")) {
      compare("as loaded", hive, store, ids);
      hive.run("INSERT INTO t SELECT * FROM t WHERE ojai_compact()");
      compare("compacted", hive, store, ids);
      System.out.printf(
          "| single writes a second | %.0f |%n", writesPerSecond(connection, false, SINGLE_WRITES));
      System.out.printf(
          "| buffered writes a second | %.0f |%n",
          writesPerSecond(connection, true, BUFFERED_WRITES));
    }
  }

  private static void compare(String state, Hive hive, DocumentStore store, List<String> ids) {
    double theirs =
        median(
            ids.subList(0, HIVE_LOOKUPS),
            id -> hive.rows("SELECT * FROM t WHERE id = '" + id + "'").get(0));
    double ours = median(ids, id -> store.findById(id).getIdString());
    System.out.printf(
        "| findById, %s | %.2f ms | Hive %.0f ms | %.1f |%n",
        state, ours * 1e3, theirs * 1e3, theirs / ours);
  }

  /** In seconds. Each id is looked up once, and the first half warms up. */
  private static double median(List<String> ids, UnaryOperator<String> lookUp) {
    double[] seconds = new double[ids.size()];
    for (int i = 0; i < seconds.length; i++) {
      String id = ids.get(i);
      Timing found = Timing.once(() -> List.of(lookUp.apply(id)));
      if (!found.answer().get(0).startsWith(id)) {
        throw new IllegalStateException(id + " gave " + found.answer());
      }
      seconds[i] = found.seconds();
    }
    Arrays.sort(seconds, seconds.length / 2, seconds.length);
    return seconds[seconds.length * 3 / 4];
  }

  private static double writesPerSecond(Connection connection, boolean buffered, int count) {
    long start = System.nanoTime();
    try (DocumentStore store =
        connection.getStore("/t", connection.newDocument().set("ojai.buffer-writes", buffered))) {
      for (int i = 0; i < count; i++) {
        store.insertOrReplace(
            UUID.randomUUID().toString(),
            connection.newDocument().set("qty", i).set("note", "written"));
      }
    }
    return count * 1e9 / (System.nanoTime() - start);
  }
}
