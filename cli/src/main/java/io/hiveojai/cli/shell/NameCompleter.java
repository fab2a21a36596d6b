package io.hiveojai.cli.shell;

import io.hiveojai.function.IOSupplier;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.jspecify.annotations.Nullable;

/** Completes table names after FROM, JOIN and UPDATE, and elsewhere also keywords and columns. */
final class NameCompleter implements Completer {
  private static final Set<String> BEFORE_TABLE = Set.of("from", "join", "update");
  private static final List<String> KEYWORDS =
      List.of(
          """
          ADD ALL ALTER ANALYZE AND ARRAY AS ASC BETWEEN BIGINT BINARY BOOLEAN BY CASCADE CASE CAST
          CHAR COLUMNS COMMENT CREATE CROSS DATA DATABASE DATABASES DATE DECIMAL DELETE DELIMITED
          DESC DESCRIBE DISTINCT DOUBLE DROP ELSE END EXCEPT EXISTS EXPLAIN EXTERNAL FALSE FIELDS
          FLOAT FORMAT FORMATTED FROM FULL FUNCTION FUNCTIONS GROUP HAVING IF IN INNER INPATH
          INPUTFORMAT INSERT INT INTERSECT INTERVAL INTO IS JAR JOIN LATERAL LEFT LIKE LIMIT LOAD
          LOCAL LOCATION MAP MATCHED MERGE NOT NULL ON OR ORC ORDER OUTER OUTPUTFORMAT OVER
          OVERWRITE PARTITION PARTITIONED RENAME RESET RIGHT RLIKE ROW SELECT SERDE SERDEPROPERTIES
          SET SHOW SMALLINT STORED STRING STRUCT TABLE TABLES TBLPROPERTIES TEMPORARY TERMINATED
          TEXTFILE THEN TIMESTAMP TINYINT TRUE TRUNCATE UNION UPDATE USE USING VALUES VARCHAR VIEW
          WHEN WHERE WITH
          """
              .split("\\s+"));

  private final IOSupplier<Map<String, List<String>>> catalog;
  private @Nullable Map<String, List<String>> tables;

  /** The catalog gives the column names of each table. */
  NameCompleter(IOSupplier<Map<String, List<String>>> catalog) {
    this.catalog = catalog;
  }

  void forgetTables() {
    tables = null;
  }

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    List<String> words = line.words().stream().map(word -> word.toLowerCase(Locale.ROOT)).toList();
    Map<String, List<String>> known = tables();
    Set<String> names = new TreeSet<>(known.keySet());
    if (line.wordIndex() == 0 || !BEFORE_TABLE.contains(words.get(line.wordIndex() - 1))) {
      names.addAll(KEYWORDS);
      // A select list is typed before its FROM, so until a table is named any column may be meant.
      boolean anyNamed = words.stream().anyMatch(known::containsKey);
      known.forEach(
          (table, columns) -> {
            if (!anyNamed || words.contains(table)) {
              names.addAll(columns);
            }
          });
    }
    names.forEach(name -> candidates.add(new Candidate(name)));
  }

  private Map<String, List<String>> tables() {
    if (tables == null) {
      try {
        tables = catalog.get();
      } catch (IOException e) {
        // Keywords still complete, and the next statement reports what is wrong.
        return Map.of();
      }
    }
    return tables;
  }
}
