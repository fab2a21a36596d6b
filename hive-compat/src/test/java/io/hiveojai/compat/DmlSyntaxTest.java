package io.hiveojai.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class DmlSyntaxTest {
  private static final String MERGE = "MERGE INTO d.t t USING d.s s ON t.id = s.key ";

  @Test
  void anUpdateListsItsAssignmentsAndWhatItReads() throws IOException {
    DmlSyntax update =
        parse("UPDATE d.t SET `A b` = n + 1, c = NULL, e = CAST(NULL AS INT) WHERE ship.zone = 1");

    assertThat(update.updates()).hasSize(1);
    assertThat(update.updates().get(0))
        .map(set -> set.column + " " + set.isNull + " " + set.isUntypedNull)
        .containsExactly("a b false false", "c true true", "e true false");
    assertThat(update.namesRead(false)).containsExactlyInAnyOrder("n", "ship", "zone");
    assertThat(List.of(update.isMerge(), update.deletes(), update.inserts())).containsOnly(false);
  }

  @Test
  void aMergeReadsNeitherAnUnrelatedSourceNorWhatItInserts() throws IOException {
    DmlSyntax merge =
        parse(
            MERGE
                + "WHEN MATCHED AND t.old THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (fresh)");

    assertThat(List.of(merge.isMerge(), merge.deletes(), merge.inserts())).containsOnly(true);
    assertThat(merge.namesRead(true)).containsExactlyInAnyOrder("t", "id", "old");
    assertThat(merge.namesRead(false)).contains("key").doesNotContain("fresh");
  }

  @Test
  void anOrInAMergeNeedsParentheses() throws IOException {
    assertThat(parse(MERGE + "WHEN MATCHED AND (a OR b) THEN DELETE").deletes()).isTrue();
    assertThatThrownBy(() -> parse(MERGE + "WHEN MATCHED AND (a) OR b THEN DELETE"))
        .hasMessageContaining("Write it as (a OR b)");
    assertThatThrownBy(() -> parse(MERGE + "OR a WHEN MATCHED AND b THEN DELETE"))
        .hasMessageContaining("Write it as (a OR b)");
  }

  @Test
  void aMergeCannotTakeAnEarlierVersionAsItsSource() {
    assertThatThrownBy(
            () ->
                parse(
                    "MERGE INTO d.t USING d.t FOR SYSTEM_VERSION AS OF 1 s ON a WHEN MATCHED THEN"
                        + " DELETE"))
        .hasMessageStartingWith("Cannot merge from an earlier version directly");
  }

  private static DmlSyntax parse(String sql) throws IOException {
    return new DmlSyntax(QueryFixture.of(sql));
  }
}
