package io.hiveojai.cli.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class SqlScriptTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 'a;b -- c /* d */'",
        "SELECT \"a;b -- it's /* d\"",
        "SELECT 'a\\';b', \"a\\\";b\"",
        "SELECT 'ends in \\\\'",
        "SELECT `a;b--c`, `d``;e`, `f\\`",
        "SELECT /*+ MAPJOIN(b) */ 1 - -1",
        "SELECT 'two\nlines;'",
        "dfs -ls /data/*"
      })
  void keepsStatementWhole(String sql) {
    assertThat(statements(sql + "; SELECT 2 /* end */"))
        .extracting(ScriptStatement::sql)
        .containsExactly(sql, "SELECT 2");
  }

  @Test
  void lineIsThatOfTheFirstWord() {
    assertThat(statements("-- it's; a\n\n/* b;\n */ SELECT\n'1\n'; SELECT 2; -- c\n;;\nSELECT 3"))
        .containsExactly(
            new ScriptStatement(4, "SELECT\n'1\n'"),
            new ScriptStatement(6, "SELECT 2"),
            new ScriptStatement(8, "SELECT 3"));
  }

  @Test
  void blanksCommentsWithoutMovingTheRest() {
    assertThat(statements("SELECT/*;*/1 --'\n+ 2; SET a=b -- why\n;"))
        .extracting(ScriptStatement::sql)
        .containsExactly("SELECT     1    \n+ 2", "SET a=b");
  }

  @Test
  void ignoresByteOrderMarkAndCarriageReturns() {
    assertThat(statements("\uFEFFSET a=b;\r\nSELECT\r\n1;\r\n"))
        .containsExactly(new ScriptStatement(1, "SET a=b"), new ScriptStatement(2, "SELECT\n1"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT 1", "SELECT 'a; SELECT 2;", "/* a; SELECT 2;", "SELECT '\\"})
  void passesUnfinishedTextOn(String sql) {
    assertThat(SqlScript.parse("s", sql))
        .isEqualTo(new SqlScript("s", List.of(new ScriptStatement(1, sql)), false));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-- a", "SELECT 1; -- a", "SELECT 1; /* a */\n"})
  void commentsNeedNoSemicolon(String sql) {
    assertThat(SqlScript.parse("s", sql).terminated()).isTrue();
  }

  private static List<ScriptStatement> statements(String text) {
    return SqlScript.parse("s", text).statements();
  }
}
