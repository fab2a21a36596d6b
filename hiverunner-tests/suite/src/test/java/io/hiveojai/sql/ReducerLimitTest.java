package io.hiveojai.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** SORT BY sorts within each reducer, so its rows are all in order only if there is one reducer. */
@Tag("hive4")
@Tag("slow")
@EnabledIfSystemProperty(named = "harness.engine", matches = "tez")
class ReducerLimitTest extends DocumentTest {
  private static final String SORTED = " DISTRIBUTE BY id SORT BY id";

  @BeforeEach
  void createATableOfSmallDocumentsWithAWideType() {
    hive.run(
        "SET hive.exec.reducers.max=3",
        "SET hive.exec.reducers.bytes.per.reducer=2000000",
        "SET hive.tez.auto.reducer.parallelism=false",
        "CREATE TABLE docs (id STRING, tags ARRAY<STRING>)" + documents("/docs"),
        "INSERT INTO docs SELECT concat('k', pos), array('a')"
            + " FROM (SELECT posexplode(split(space(4999), ' '))) s");
  }

  @Test
  void aQueryGetsOnlyTheReducersThatItsDocumentsFill() {
    assertThat(ids("SELECT id, tags FROM docs" + SORTED)).isSorted();

    hive.run("SET hive.exec.reducers.bytes.per.reducer=1000");
    assertSeveralReducers("SELECT id, tags FROM docs" + SORTED);
  }

  @Test
  void aQueryThatMultipliesRowsIsNotLimitedEvenAfterOneThatWas() {
    ids("SELECT id, tags FROM docs" + SORTED);

    assertSeveralReducers("SELECT id, tags FROM docs LATERAL VIEW explode(tags) t AS tag" + SORTED);
  }

  private void assertSeveralReducers(String query) {
    List<String> ids = ids(query);
    assertThat(ids).isNotEqualTo(ids.stream().sorted().collect(Collectors.toList()));
  }

  private List<String> ids(String query) {
    List<String> ids =
        hive.rows(query).stream().map(row -> row.split(" ")[0]).collect(Collectors.toList());
    assertThat(ids).hasSize(5000);
    return ids;
  }
}
