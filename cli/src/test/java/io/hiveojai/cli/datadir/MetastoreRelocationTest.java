package io.hiveojai.cli.datadir;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MetastoreRelocationTest {
  @ParameterizedTest
  @CsvSource({
    "file:/a b/data/warehouse/t/k=1%3A2, file:/a b/data/copy/warehouse/t/k=1%3A2",
    "file:///a b/data/x.jar,             file:///a b/data/copy/x.jar",
    "/a b/data,                          /a b/data/copy",
    "ojai:hive-ojai:file:/a b/data/docs,      ojai:hive-ojai:file:/a b/data/copy/docs",
    "file:/a b/data2/t,                  file:/a b/data2/t",
    "file:/a b/data/../t,                file:/a b/data/../t",
    "hdfs:///a b/data/t,                 hdfs:///a b/data/t",
    "ojai:hive-ojai:hdfs:///a b/data/t,       ojai:hive-ojai:hdfs:///a b/data/t"
  })
  void onlyLocalPathsInsideTheDirectoryMove(String old, String moved) {
    assertThat(
            new MetastoreRelocation(Path.of("/a b/data"), Path.of("/a b/data/copy")).relocate(old))
        .isEqualTo(moved);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStoreThatTheFirstReleaseRecordedAfterAMoveFollowsToo(boolean copiedBack, @TempDir Path copy)
      throws Exception {
    String first = copiedBack ? copy.toString() : "/first";
    Files.createDirectories(copy.resolve("warehouse/ojai.tables/t/@own"));
    System.setProperty("derby.stream.error.file", copy.resolve("derby.log").toString());
    try (Connection metastore =
            DriverManager.getConnection("jdbc:derby:memory:" + copiedBack + ";create=true");
        Statement sql = metastore.createStatement()) {
      sql.execute("CREATE TABLE CTLGS (NAME VARCHAR(9), LOCATION_URI VARCHAR(999))");
      sql.execute("INSERT INTO CTLGS VALUES ('hive', 'file:" + first + "/warehouse')");
      sql.execute(
          "CREATE TABLE TABLE_PARAMS (TBL_ID INT, PARAM_KEY VARCHAR(99), PARAM_VALUE CLOB)");
      sql.execute(
          """
          INSERT INTO TABLE_PARAMS VALUES
            (1, 'ojai.store', 'file:/second/warehouse/ojai.tables'), (1, 'ojai.table.uuid', 'own'),
            (2, 'ojai.store', 'file:/other/warehouse/ojai.tables'), (2, 'ojai.table.uuid', 'shared')
          """);

      MetastoreRelocation.applyTo(metastore, copy);

      metastore.setAutoCommit(true);
      List<String> stores = new ArrayList<>();
      ResultSet rows =
          sql.executeQuery("SELECT PARAM_VALUE FROM TABLE_PARAMS WHERE PARAM_KEY = 'ojai.store'");
      while (rows.next()) {
        stores.add(rows.getString(1));
      }
      assertThat(stores)
          .containsExactlyInAnyOrder(
              "file:" + copy + "/warehouse/ojai.tables", "file:/other/warehouse/ojai.tables");
    }
  }

  @Test
  void aPathThroughALinkMovesToo(@TempDir Path home) throws IOException {
    Path data = Files.createDirectory(home.resolve("data"));
    Path link = Files.createSymbolicLink(home.resolve("link"), data);

    assertThat(new MetastoreRelocation(data, Path.of("/copy")).relocate("file:" + link + "/t"))
        .isEqualTo("file:/copy/t");
    assertThat(new MetastoreRelocation(link, Path.of("/copy")).relocate("file:" + data + "/t"))
        .isEqualTo("file:/copy/t");
  }
}
