package io.hiveojai.hive.table;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.mapping.table.TableProperties;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableSpecTest {
  @ParameterizedTest
  @ValueSource(strings = {"ojai.column.id", "maprdb.column.id"})
  void anUnknownIdColumnIsReportedUnderThePropertyAsItWasSpelled(String property) {
    TableProperties table =
        new TableProperties(
            Map.of(
                "columns",
                "id,n",
                "columns.types",
                "string:int",
                "ojai.table.name",
                "/t",
                property,
                "key"));

    assertThatThrownBy(() -> TableSpec.of(table))
        .hasMessageEndingWith(
            "'" + property + "' names the column key, but the columns are: id, n.");
  }
}
