package io.hiveojai.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.cloud.Request;
import io.hiveojai.cloud.S3Server;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A store on S3, through the connector of each Hive version's Hadoop. */
@Tag("slow")
class S3Test extends DocumentTest {
  private static S3Server server;

  @BeforeAll
  static void startServer() throws IOException {
    // Hive's home is emptied when the first test starts it.
    server = new S3Server(Files.createTempDirectory(SetUp.home().getParent(), "minio"));
  }

  @AfterAll
  static void stopServer() throws IOException {
    server.close();
  }

  @BeforeEach
  void useTheBucket() {
    Configuration site = new Configuration(false);
    site.addResource(S3Server.SITE);
    site.forEach(setting -> hive.run("SET " + setting.getKey() + "=" + site.get(setting.getKey())));
    hive.run("SET ojai.store=" + S3Server.BUCKET + "/" + hive.database());
  }

  @Test
  void aTableLivesItsWholeLifeWithoutACopy() throws Exception {
    stageForTwoTasks();

    List<Request> requests =
        server
            .proxy()
            .requestsOf(
                () -> {
                  hive.run(
                      "CREATE TABLE t" + documents("/t") + "AS SELECT * FROM stage",
                      "INSERT INTO t VALUES ('a', 10), ('e', 5)");
                  assertThat(hive.rows("SELECT SUM(n) FROM t")).containsExactly("24");
                  hive.run(
                      "INSERT OVERWRITE TABLE t VALUES ('z', 0)",
                      "ALTER TABLE t SET TBLPROPERTIES ('ojai.restore'='1')");
                  assertThat(all("t")).containsExactly("a | 1", "b | 2", "c | 3", "d | 4");
                });

    assertThat(requests).noneMatch(Request::isCopy);
    assertThat(requests.stream().filter(request -> request.toString().matches("PUT .*/data-.*")))
        .hasSameSizeAs(objects().stream().filter(key -> key.contains("/data-")).toArray());
    assertThat(requests)
        .filteredOn(request -> request.toString().matches("PUT .*/(snapshot|schema)-\\d+"))
        .isNotEmpty()
        .allMatch(Request::isConditional);
    hive.run("DROP TABLE t");
    assertThat(objects()).isEmpty();
  }

  @Test
  void aQueryThatFailsCreatesNoTableAndLeavesItsPathFree() {
    stage("a,1", ",2");

    refuses("CREATE TABLE t" + documents("/t") + "AS SELECT * FROM stage", "is empty");
    hive.run("CREATE TABLE t" + documents("/t") + "AS SELECT * FROM stage WHERE n = 1");

    assertThat(all("t")).containsExactly("a | 1");
  }

  @Test
  void aQueryWithoutRowsCreatesAnEmptyTable() {
    stage("a,1");

    hive.run("CREATE TABLE t" + documents("/t") + "AS SELECT * FROM stage WHERE n = 0");

    assertThat(all("t")).isEmpty();
  }

  @Test
  @Tag("hive4")
  void smallStatementsTakeFewRequestsAndNoListingOfTheHistory() throws Exception {
    createTable("t");
    hive.run("INSERT INTO t VALUES ('first', 0)");
    for (int n = 1; n <= 12; n++) {
      String insert = "INSERT INTO t VALUES ('k" + n + "', " + n + ")";
      String lookUp = "SELECT n FROM t WHERE id = 'k" + n + "'";

      assertThat(server.proxy().requestsOf(() -> hive.run(insert)))
          .hasSizeLessThanOrEqualTo(20)
          .noneMatch(request -> request.isListing() && !request.concerns("compacting"));
      assertThat(server.proxy().requestsOf(() -> assertThat(hive.rows(lookUp)).hasSize(1)))
          .hasSizeLessThanOrEqualTo(4)
          .noneMatch(Request::isListing);
    }
  }

  private List<String> objects() throws IOException {
    return server.objectsIn(hive.database());
  }
}
