package io.hiveojai.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementWordsTest {
  @ParameterizedTest
  @CsvSource({"SELECT inserted FROM t, false", "FROM s insert INTO t SELECT *, true", "'', true"})
  void onlyAStatementWithoutAWritingWordSurelyWritesNothing(String sql, boolean mayWrite) {
    assertThat(StatementText.mayWrite(QueryFixture.of(sql))).isEqualTo(mayWrite);
  }

  @ParameterizedTest
  @CsvSource({
    "DROP TABLE t PURGE, true",
    "DROP TABLE `purge`, false",
    "not SQL, false",
    "'', false"
  })
  void purgeIsFoundOnlyAsAClause(String sql, boolean purge) {
    assertThat(StatementText.dropsWithPurge(QueryFixture.of(sql))).isEqualTo(purge);
  }

  @Test
  void aPropertyIsSetOnlyByItsKey() {
    Configuration query = QueryFixture.of("ALTER TABLE d.t SET TBLPROPERTIES ('a'='b', \"c\"='d')");

    assertThat(List.of("a", "b", "c", "d"))
        .filteredOn(key -> StatementText.setsProperty(key, query))
        .containsExactly("a", "c");
  }

  @Test
  void eachTableOfAMultiInsertHasItsOwnMode() throws IOException {
    Configuration query =
        QueryFixture.of("FROM d.s INSERT OVERWRITE TABLE D.`A` SELECT * INSERT INTO d.b SELECT *");

    assertThat(StatementText.overwrites("d.a", query)).isTrue();
    assertThat(StatementText.overwrites("d.b", query)).isFalse();
  }

  @Test
  void redactedTextIsNeverTakenForTheStatement() {
    Configuration query = QueryFixture.of("SELECT 1");
    query.set("hive.exec.query.redactor.hooks", "some.Redactor");

    assertThat(StatementText.mayWrite(query)).isTrue();
    assertThatThrownBy(() -> new DmlSyntax(query)).hasMessageContaining("has redacted");
  }
}
