package io.hiveojai.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Random queries after random writes give the same rows with every shortcut on and off. */
@Tag("auxlib")
@Tag("stores")
class DifferentialTest extends DocumentTest {
  private static final String[] OPERATORS = {"=", "<", "<=", ">", ">=", "<>"};

  /** A column's name, its type, another type that some writes give it, and its values. */
  private static final String[][] SCALARS = {
    {"n", "INT", "STRING", "-1", "0", "3", "7"},
    {"big", "BIGINT", "INT", "-5", "2", "2000000000"},
    {"d", "DOUBLE", "DOUBLE", "NaN", "-0.0", "0.0", "1.5", "-Infinity"},
    {"price", "DECIMAL(9,2)", "DOUBLE", "-0.05", "1.25", "3"},
    {"wide", "DECIMAL(30,2)", "STRING", "-1.25", "123456789012345678901.5"},
    {"ok", "BOOLEAN", "STRING", "true", "false"},
    {"text", "STRING", "STRING", "", "a", "ab", "é", "😀", "ｚ"},
    {"code", "VARCHAR(2)", "STRING", "a", "éé", "b "},
    {"flag", "CHAR(2)", "STRING", "a", "a ", "é"},
    {"born", "DATE", "STRING", "1969-12-31", "2024-02-29"},
    {
      "seen",
      "TIMESTAMP",
      "STRING",
      storable("1969-12-31 23:59:59.999999999"),
      "2024-01-01 10:00:00.5",
      "2300-01-01 00:00:00"
    }
  };

  private static final String NESTED =
      "s STRUCT<a:INT,b:STRUCT<c:STRING,e:DECIMAL(5,1)>>, items"
          + " ARRAY<STRUCT<k:INT,tags:ARRAY<STRING>>>, m MAP<STRING,INT>";
  private static final String[] PARTS = {
    "id",
    "s",
    "s.a",
    "s.b",
    "s.b.c",
    "s.b.e",
    "items",
    "items.k",
    "items[0].tags",
    "size(items)",
    "m",
    "m['x']"
  };

  private Random random;

  @Test
  void shortcutsChangeNoAnswer() {
    random =
        new Random(
            Long.getLong("test.seed", 0) + 10L * hive.majorVersion() + hive.engine().ordinal());
    hive.run(
        "CREATE TABLE t (" + columns(1) + ")" + documents("/t"),
        "CREATE EXTERNAL TABLE other (" + columns(2) + ")" + documents("/t"),
        "INSERT INTO t " + rows(1, 3000),
        "INSERT INTO other " + rows(2, 40),
        "INSERT INTO t " + rows(1, 1500));

    for (int i = 0; i < 30; i++) {
      String where = " FROM t WHERE " + condition(i % 3);
      // Hive's own vectorized operators treat NaN and minus zero differently from the others.
      boolean asJob = i % 3 == 1 && !where.contains("(d ");
      List<String> parts = parts();
      // Hive 3's cost-based optimizer gets IN and BETWEEN on a CHAR wrong, on an ORC table too, and
      // whether it takes a query depends on the columns that are selected.
      hive.run("SET hive.cbo.enable=" + (hive.majorVersion() > 3 || !where.contains("AS CHAR(")));
      hive.run("SET hive.fetch.task.conversion=more", "SET hive.optimize.ppd.storage=false");
      // With every column whole, so that no member is pruned.
      List<String> expected =
          hive.rows("SELECT " + String.join(", ", parts) + ", '#', s, items" + where).stream()
              .map(row -> row.substring(0, row.indexOf(" | #")))
              .collect(Collectors.toList());
      hive.run(
          "SET hive.fetch.task.conversion=" + (asJob ? "none" : "more"),
          "SET hive.optimize.ppd.storage=true");
      String query = "SELECT " + String.join(", ", parts) + where;
      assertThat(hive.rows(query)).as(query).isEqualTo(expected);
    }
    hive.run("SET hive.fetch.task.conversion=more");
    List<String> byRows = all("t");
    hive.run("SET hive.fetch.task.conversion=none");
    assertThat(all("t")).isEqualTo(byRows);
  }

  private static String columns(int type) {
    return Stream.of(SCALARS)
        .map(column -> column[0] + " " + column[type])
        .collect(Collectors.joining(", ", "id STRING, ", ", " + NESTED));
  }

  private String rows(int type, int count) {
    StringJoiner values = new StringJoiner(", ", "SELECT ", "");
    values.add("CAST(" + below(3000) + " AS STRING)");
    for (String[] column : SCALARS) {
      String choices =
          Stream.of(column).skip(3).collect(Collectors.joining("','", "array('", "')"));
      String text = choices + "[" + below(column.length - 2) + "]";
      values.add(
          column[type].equals("BOOLEAN")
              ? text + " = 'true'"
              : "CAST(" + text + " AS " + column[type] + ")");
    }
    String inner =
        orNull("named_struct('c', " + orNull("'c'") + ", 'e', CAST(pos AS DECIMAL(5,1)))");
    String item =
        "named_struct('k', "
            + orNull(below(9))
            + ", 'tags', "
            + orNull("split(concat('a', repeat(',b', " + below(3) + ")), ',')")
            + ")";
    values.add(orNull("named_struct('a', " + orNull(below(4)) + ", 'b', " + inner + ")"));
    values.add(orNull("array(" + item + ", " + orNull(item) + ")"));
    values.add(orNull("map('x', " + orNull("pos") + ", 'y', 1)"));
    return values + " FROM (SELECT posexplode(split(space(" + count + "), ' '))) r";
  }

  private String below(int bound) {
    return "CAST(pmod(crc32(concat(pos, '-"
        + random.nextInt()
        + "')) DIV 7, "
        + bound
        + ") AS INT)";
  }

  private String orNull(String value) {
    return "IF(" + below(5) + " > 0, " + value + ", NULL)";
  }

  private List<String> parts() {
    List<String> all = new ArrayList<>(Arrays.asList(PARTS));
    Stream.of(SCALARS).forEach(column -> all.add(column[0]));
    Collections.shuffle(all, random);
    return all.subList(0, 1 + random.nextInt(6));
  }

  private String condition(int depth) {
    if (depth > 0) {
      String both =
          condition(depth - 1) + (random.nextBoolean() ? " AND " : " OR ") + condition(depth - 1);
      return (random.nextInt(6) == 0 ? "NOT (" : "(") + both + ")";
    }
    String[] column = SCALARS[random.nextInt(SCALARS.length)];
    String operator = " " + OPERATORS[random.nextInt(OPERATORS.length)] + " ";
    String not = random.nextInt(4) == 0 ? " NOT" : "";
    switch (random.nextInt(9)) {
      case 0:
        return "(" + column[0] + " IS" + not + " NULL)";
      case 1:
        return "(" + column[0] + not + " IN (" + value(column) + ", " + value(column) + "))";
      case 2:
        return "(" + column[0] + not + " BETWEEN " + value(column) + " AND " + value(column) + ")";
      case 3:
        return "(" + (random.nextBoolean() ? not + " ok" : "text LIKE 'a%'") + ")";
      case 4:
        return "(" + (random.nextBoolean() ? "s.a" : "s.b.e") + operator + random.nextInt(4) + ")";
      case 5:
        return "('" + random.nextInt(3000) + "'" + operator + "id)";
      default:
        return "(" + column[0] + operator + value(column) + ")";
    }
  }

  /** Hive cannot spell NaN or an infinity as a constant of a plan. */
  private String value(String[] column) {
    String value = column[3 + random.nextInt(column.length - 3)].replaceAll("NaN|Infinity", "1");
    return column[1].equals("BOOLEAN") ? value : "CAST('" + value + "' AS " + column[1] + ")";
  }
}
