package io.hiveojai.benchmarks.tables;

import static java.util.stream.Collectors.joining;

import io.hiveojai.sql.Hive;
import java.util.List;

/**
 * The statements on a table of a data set's lowest ids. Each has {@code %s} for its table, and each
 * round changes other rows.
 */
final class ChangeStatements {
  private final Hive hive;
  private final DataSet data;
  private final SourceFiles source;
  private final int rows;
  private int usedUpserts;

  ChangeStatements(Hive hive, Options options, int rows) {
    this.hive = hive;
    this.rows = rows;
    data = options.data();
    source = options.source();
  }

  String load() {
    hive.run(
        "DROP TABLE IF EXISTS source",
        Format.ORC.attach("source", data.columns(), source.original()));
    return "INSERT INTO %s SELECT * FROM source" + withinSize();
  }

  /** Also writes what the statement reads. */
  String prepare(Work work, int round) {
    String sum = data.summedColumn();
    return switch (work) {
      case UPDATE_BY_ID -> "UPDATE %s SET " + sum + " = " + sum + " + 1" + byId(10 + 20 * round);
      case DELETE_BY_ID -> "DELETE FROM %s" + byId(5 + 20 * round);
      case SMALL_MERGE -> mergeFrom(writeFeed(1));
      case LARGE_MERGE -> mergeFrom(writeFeed(10));
      default -> throw new AssertionError(work);
    };
  }

  private String byId(int percentile) {
    return " WHERE id = '" + data.idNear(rows / 100 * percentile) + "'";
  }

  private String mergeFrom(String feed) {
    return "MERGE INTO %s t USING "
        + feed
        + " s ON t.id = s.id WHEN MATCHED THEN UPDATE SET "
        + data.revisedColumns().stream().map(c -> c + " = s." + c).collect(joining(", "))
        + " WHEN NOT MATCHED THEN INSERT VALUES "
        + data.columns().names().stream().collect(joining(", s.", "(s.", ")"));
  }

  /** New revisions of rows from all over the table, a tenth of them under new ids. */
  private String writeFeed(int percent) {
    String revisions = createOrc("revisions");
    for (int i = 0; i < percent; i++) {
      hive.run(
          "LOAD DATA LOCAL INPATH '%s' INTO TABLE %s"
              .formatted(source.upsert(usedUpserts++).toUri(), revisions));
    }
    String feed = createOrc("feed");
    List<String> names = data.columns().names();
    hive.run(
        "INSERT INTO %s SELECT IF(crc32(id) %% 10 = 0, concat(id, '+'), id), %s FROM %s%s"
            .formatted(
                feed, String.join(", ", names.subList(1, names.size())), revisions, withinSize()));
    return feed;
  }

  private String createOrc(String purpose) {
    String table = purpose + "_" + rows + "_" + usedUpserts;
    hive.run(Format.ORC.create(table, data.columns(), hive.scratch().resolve(table)));
    return table;
  }

  private String withinSize() {
    return rows == data.size() ? "" : " WHERE id < '" + data.idNear(rows) + "'";
  }
}
