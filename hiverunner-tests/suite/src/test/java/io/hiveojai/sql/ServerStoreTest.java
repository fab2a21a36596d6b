package io.hiveojai.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** What only a store on a server does. */
@Tag("stores")
@Tag("servers")
class ServerStoreTest extends DocumentTest {
  private static final String MANY =
      "SELECT printf('k%06d', pos), pos + 1 FROM (SELECT posexplode(split(space(59999), ' '))) s";

  @Test
  void aLargeWriteReplacesAndClears() {
    createTable("t");
    hive.run(
        "INSERT INTO t VALUES ('k000001', -1), ('old', -1)",
        "INSERT OVERWRITE TABLE t " + MANY,
        "INSERT INTO t VALUES ('k000002', NULL)");

    assertThat(hive.rows("SELECT COUNT(*), COUNT(n), MIN(n), MAX(id) FROM t"))
        .containsExactly("60000 | 59999 | 1 | k059999");
  }

  @Test
  void whatTheStoreLacksIsRefused() {
    createTable("t");
    String create = "CREATE TABLE u (id BINARY)";

    refuses("ALTER TABLE t SET TBLPROPERTIES ('ojai.restore'='0')", "keeps no history");
    refuses("INSERT INTO t SELECT * FROM t WHERE ojai_compact()", "sees to that itself");
    refuses(create + documents("/u", "ojai.retention=1d"), "no history");
    refuses(create + documents("/u", "ojai.splits=a,,b"), "not a list of different ids");
    refuses(create + documents("/u", "ojai.splits=4,x"), "Give BINARY ids in hex");
  }

  @Test
  void theSummaryIsMarkedAsAnEstimate() {
    createTable("t");
    hive.run("INSERT INTO t VALUES ('a', 1), ('b', 2)");

    assertThat(described("t", "documents")).startsWith("about 2");
  }

  @Test
  @EnabledIfSystemProperty(named = "harness.store", matches = "hbase")
  void hbaseRefusesIndexes() {
    createTable("t");
    String reason = "only the file store and MongoDB have indexes";

    refuses("CREATE TABLE u (id STRING)" + documents("/u", "ojai.indexes=n"), reason);
    refuses("CREATE EXTERNAL TABLE u (id STRING)" + documents("/t", "ojai.indexes=n"), reason);
    refuses("ALTER TABLE t SET TBLPROPERTIES ('ojai.indexes'='n')", reason);
    assertThat(hive.rows("SHOW TBLPROPERTIES t").toString()).doesNotContain("ojai.indexes");
  }
}
