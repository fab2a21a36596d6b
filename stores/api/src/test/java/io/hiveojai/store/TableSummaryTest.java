package io.hiveojai.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.util.List;
import org.junit.jupiter.api.Test;

class TableSummaryTest {
  @Test
  void aFileTableShowsEveryFactInOrder() {
    assertThat(
            new TableSummary.Files(700, 100, 3, 48_211, 4, 2, true)
                .lines(List.of(List.of("ship", "zone"), List.of("unit.price"))))
        .containsExactly(
            entry("documents", "700"),
            entry("files", "3"),
            entry("bytes", "48211"),
            entry("replaced", "12.5% of the stored rows"),
            entry("versions", "4"),
            entry("indexes", "ship.zone, `unit.price` (not built yet for 2 of the files)"),
            entry("compaction", "would help"));
  }

  @Test
  void anEmptyTableHasNothingReplaced() {
    assertThat(new TableSummary.Files(0, 0, 0, 0, 0, 0, false).lines(List.of()))
        .containsEntry("replaced", "0.0% of the stored rows")
        .containsEntry("indexes", "none")
        .containsEntry("compaction", "not needed");
  }
}
