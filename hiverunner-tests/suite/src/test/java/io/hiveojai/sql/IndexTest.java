package io.hiveojai.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/** The property ojai.indexes, on the stores that have indexes. */
@Tag("stores")
@DisabledIfSystemProperty(named = "harness.store", matches = "hbase")
class IndexTest extends DocumentTest {
  private static final String COLUMNS =
      " (id STRING, n INT, buyer STRING, ship STRUCT<zipcode:INT>)";
  private static final String EXTERNAL = "CREATE EXTERNAL TABLE %s (id STRING, n INT, m INT)";

  @Test
  void anIndexFollowsItsColumnsFieldAndChangesNoAnswer() {
    hive.run(
        "CREATE TABLE t"
            + COLUMNS
            + documents(
                "/t",
                "mapping.buyer=customerId",
                "mapping.zipcode=zipCode",
                "ojai.indexes=Buyer, ship.zipcode"),
        "INSERT INTO t SELECT concat('k', pos), pos, concat('c', pos), named_struct('zipcode', pos)"
            + " FROM (SELECT posexplode(split(space(99), ' '))) s");

    assertThat(described("t", "indexes")).isEqualTo("customerId, ship.zipCode");
    assertThat(hive.rows("SELECT id FROM t WHERE buyer IN ('c7', 'c8', 'x')"))
        .containsExactly("k7", "k8");
    assertThat(hive.rows("SELECT id FROM t WHERE ship.zipcode = 9")).containsExactly("k9");
    // A store may plan no split at all for these.
    assertThat(hive.rows("SELECT id FROM t WHERE buyer = 'x'")).isEmpty();
    assertThat(hive.rows("SELECT COUNT(*), MAX(n) FROM t WHERE buyer = 'x'"))
        .containsExactly("0 | NULL");
  }

  @Test
  @Tag("files")
  void anIndexOnConvertedValuesChangesNoAnswerAndHidesNoError() {
    String typed = "CREATE EXTERNAL TABLE %s (id STRING, seen %s, cost DECIMAL(6,2), n INT)";
    hive.run(
        "CREATE TABLE t (id STRING, seen STRING, cost DOUBLE, n DOUBLE)"
            + documents("/t", "ojai.indexes=seen,cost,n"),
        "INSERT INTO t SELECT concat('k', pos),"
            + " CASE pos WHEN 7 THEN '2024-02-03' WHEN 8 THEN '2024-01-01T02:00:05+02:00' END,"
            + " IF(pos = 4500, 1.005, pos), IF(pos = 4500, 0.5, pos)"
            + " FROM (SELECT posexplode(split(space(4999), ' '))) s",
        String.format(typed, "iso", "TIMESTAMP") + documents("/t"),
        String.format(typed, "days", "DATE") + documents("/t"),
        String.format(typed, "swapped", "TIMESTAMP")
            + documents("/t", "timestamp.formats=yyyy-dd-MM"));
    String seenAt = "SELECT id FROM %s WHERE seen = TIMESTAMP '%s'";

    assertThat(hive.rows(String.format(seenAt, "iso", "2024-01-01 00:00:05")))
        .containsExactly("k8");
    assertThat(hive.rows(String.format(seenAt, "swapped", "2024-03-02 00:00:00")))
        .containsExactly("k7");
    assertThat(hive.rows("SELECT id FROM iso WHERE cost IN (1.01, 9.00)"))
        .containsExactlyInAnyOrder("k4500", "k9");
    refuses("SELECT id FROM iso WHERE n = 9", "0.5 does not fit INT");
    refuses("SELECT id FROM days WHERE seen = DATE '2000-01-01'", "does not fit DATE");
  }

  @Test
  @Tag("hive4")
  void aRenamedColumnKeepsItsIndex() {
    hive.run(
        "CREATE TABLE t" + COLUMNS + documents("/t", "mapping.buyer=who", "ojai.indexes=buyer,n"),
        "ALTER TABLE t CHANGE buyer client STRING",
        "ALTER TABLE t CHANGE n amount INT",
        "ALTER TABLE t ADD COLUMNS (n INT)");

    assertThat(described("t", "indexes")).isEqualTo("who, n");
  }

  @Test
  @Tag("slow")
  void aJoinTakesASideForWhichTheStorePlansNoSplit() {
    createTable("t");
    hive.run(
        "INSERT INTO t VALUES ('a', 1)",
        "CREATE TABLE u" + documents("/u", "ojai.indexes=n") + "AS SELECT 'a' id, 1 n");
    String none = "(SELECT * FROM u WHERE n = 2 AND id > 'b') s ON t.id = s.id";

    assertThat(hive.rows("SELECT t.n, s.n FROM t LEFT JOIN " + none)).containsExactly("1 | NULL");
    assertThat(hive.rows("SELECT t.n, s.n FROM t FULL JOIN " + none)).containsExactly("1 | NULL");
  }

  @Test
  void anIndexStaysForAsLongAsATableListsIt() {
    hive.run(
        "CREATE TABLE t" + documents("/t", "ojai.indexes=n") + "AS SELECT 'a' id, 1 n, 2 m",
        String.format(EXTERNAL, "u") + documents("/t", "ojai.indexes=m,n"),
        String.format(EXTERNAL, "plain") + documents("/t"));
    assertThat(described("plain", "indexes")).isEqualTo("n, m");

    hive.run("ALTER TABLE t SET TBLPROPERTIES ('ojai.indexes'='undeclared')");
    assertThat(described("t", "indexes")).isEqualTo("n, m, undeclared");

    hive.run("ALTER TABLE u SET TBLPROPERTIES ('ojai.indexes'='m')", "DROP TABLE u");
    assertThat(described("t", "indexes")).isEqualTo("m, undeclared");

    hive.run("ALTER TABLE t UNSET TBLPROPERTIES ('ojai.indexes')");
    assertThat(described("t", "indexes")).isEqualTo("m");
    assertThat(hive.rows("SELECT id FROM t WHERE m = 2")).containsExactly("a");
  }

  @Test
  @Tag("files")
  void twoSpellingsOfAPathShareOneIndex() {
    hive.run(
        "CREATE TABLE t (id STRING, n INT)" + documents("/t", "mapping.n=N", "ojai.indexes=n"),
        String.format(EXTERNAL, "u") + documents("/t", "ojai.indexes=n"));
    assertThat(described("u", "indexes")).isEqualTo("N");

    hive.run("ALTER TABLE t UNSET TBLPROPERTIES ('ojai.indexes')");
    assertThat(described("u", "indexes")).isEqualTo("N");

    hive.run("ALTER TABLE u UNSET TBLPROPERTIES ('ojai.indexes')");
    assertThat(described("u", "indexes")).isEqualTo("none");
  }

  @Test
  void aBadListChangesNothing() {
    String alter = "ALTER TABLE t SET TBLPROPERTIES ('ojai.indexes'='%s')";
    refuses("CREATE TABLE t" + COLUMNS + documents("/t", "ojai.indexes=id"), "needs no index");
    refuses("CREATE TABLE t" + COLUMNS + documents("/t", "ojai.indexes=buyr"), "mean buyer?");
    hive.run("CREATE TABLE t" + COLUMNS + documents("/t", "ojai.indexes=n"));

    refuses(String.format(alter, "ship"), "'ojai.indexes' is not valid: \"ship\" is a struct");
    refuses(String.format(alter, "buyr"), "Did you mean buyer?");
    refuses(String.format(alter, "ship.zpicode"), "Did you mean ship.zipcode?");
    refuses(String.format(alter, "n buyer"), "Separate paths with commas");
    refuses(String.format(alter, "buyer.x"), "leads below buyer");

    assertThat(described("t", "indexes")).isEqualTo("n");
  }

  @Test
  @Tag("files")
  void aViewOfThePastChangesNoIndex() {
    hive.run(
        "CREATE TABLE t (id STRING, n INT)" + documents("/t"),
        String.format(EXTERNAL, "gone") + documents("/t", "ojai.indexes=n"),
        "DROP TABLE gone",
        String.format(EXTERNAL, "past") + documents("/t", "ojai.as.of=0", "ojai.indexes=n"));

    refuses("ALTER TABLE past SET TBLPROPERTIES ('ojai.indexes'='m')", "view of the past");
    assertThat(hive.rows("SHOW TBLPROPERTIES past").toString()).contains("ojai.indexes | n");
    hive.run("ALTER TABLE past UNSET TBLPROPERTIES ('ojai.indexes')");

    assertThat(described("t", "indexes")).isEqualTo("n");
  }

  @Test
  @Tag("files")
  void describeFormattedShowsASummaryThatIsNotStored() {
    createTable("t");
    hive.run(
        "INSERT INTO t VALUES ('a', 1), ('b', 2)", String.format(EXTERNAL, "u") + documents("/t"));

    List<String> rows = hive.rows("DESCRIBE FORMATTED t");

    assertThat(String.join("\n", rows).replaceAll(" +", " "))
        .contains(
            "store.documents | 2",
            "store.files | 1",
            "store.replaced | 0.0% of the stored rows",
            "store.indexes | none",
            "store.compaction | not needed")
        .containsPattern("store.bytes \\| [1-9]")
        .containsPattern("store.versions \\| [1-9]");
    hive.run("ALTER TABLE t SET TBLPROPERTIES ('comment'='changed')");
    assertThat(hive.rows("SHOW CREATE TABLE t").toString()).doesNotContain("store.documents");
    hive.run("DROP TABLE t");
    assertThat(described("u", "error")).contains("was dropped");
  }
}
