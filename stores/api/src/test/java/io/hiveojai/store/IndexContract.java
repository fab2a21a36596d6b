package io.hiveojai.store;

import static io.hiveojai.document.Trees.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.Condition;
import io.hiveojai.store.filter.FieldTest;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.ojai.Value.Type;

/** What a store with indexes must do besides. */
public interface IndexContract {
  TablePath INDEXED = TablePath.parse("/indexed");
  List<String> COUNT = List.of("n");
  List<String> CITY = List.of("home", "cityName");

  DocumentStore store();

  @Test
  default void everyUserOfATableSeesItsIndexes() throws IOException {
    DocumentTable table = createIndexed(List.of(COUNT)).table();
    assertThat(table.options().indexes()).containsExactly(COUNT);

    reopen().addIndexes(List.of(CITY, COUNT));
    assertThat(reopen().options().indexes()).containsExactly(COUNT, CITY);

    table.setIndexes(List.of(CITY));
    new Documents(reopen(), Map.of()).write(CommitMode.OVERWRITE, List.of(map("_id", "a")));
    assertThat(TableSummary.linesOf(reopen())).containsEntry("indexes", "home.cityName");

    table.setIndexes(List.of());
    assertThat(TableSummary.linesOf(reopen())).containsEntry("indexes", "none");
  }

  @Test
  default void aDroppedTableTakesNoIndexAndLeavesItsSuccessorNone() throws IOException {
    DocumentTable old = createIndexed(List.of(COUNT)).table();
    store().drop(INDEXED, old.uuid());
    createIndexed(List.of());

    assertThatThrownBy(() -> old.setIndexes(List.of(CITY))).hasMessageContaining("dropped");
    assertThat(reopen().options().indexes()).isEmpty();
  }

  @Test
  default void anIndexLosesNoDocumentThatMayPassAndRevivesNone() throws IOException {
    Documents table = createIndexed(List.of(COUNT));
    List<Map<String, Object>> documents = new ArrayList<>();
    for (int i = 100; i < 2000; i++) {
      documents.add(map("_id", "k" + i, "n", i, "home", map("cityName", "c" + i)));
    }
    documents.add(map("_id", "text", "n", "700", "home", map("cityName", 5)));
    documents.add(map("_id", "double", "n", 700.0, "home", null));
    documents.add(map("_id", "case", "N", 700L, "Home", map("cityname", "c700")));
    table.upsert(documents);
    table.table().addIndexes(List.of(CITY));
    table.upsert(
        List.of(
            map("_id", "k701", "n", 0, "home", map("cityName", "moved")),
            map("_id", "new", "n", 701, "home", map("cityName", "c701"))));

    Condition count = in(COUNT, Type.INT, 700L, 701L);
    Condition city = in(CITY, Type.STRING, "c700".getBytes(UTF_8), "c701".getBytes(UTF_8));

    assertThat(idsPassing(table, count)).contains("k700", "text", "double", "case", "new");
    assertThat(idsPassing(table, count.strict())).contains("k700", "double", "new");
    assertThat(idsPassing(table, city)).contains("k700", "text", "case", "new");
    assertThat(idsPassing(table, city.strict())).contains("k700", "new");
    for (Condition condition : List.of(count, city, count.strict(), city.strict())) {
      assertThat(table.read(table.table().version(), Filter.of(condition), Projection.ALL))
          .doesNotContain(map("_id", "k701", "n", 701, "home", map("cityName", "c701")))
          .as("the documents that the store does not skip")
          .hasSizeLessThan(documents.size() / 2);
    }
  }

  private Documents createIndexed(List<List<String>> paths) throws IOException {
    TableOptions options = TableOptions.DEFAULT.withIndexes(paths);
    return new Documents(
        store().create(INDEXED, IdType.STRING, Map.of(), options).orElseThrow(), Map.of());
  }

  private DocumentTable reopen() throws IOException {
    return store().open(INDEXED).orElseThrow();
  }

  private static Condition in(List<String> path, Type type, Object... values) {
    return Condition.of(new FieldTest(path, Shape.of(type), Comparison.IN, List.of(values)));
  }

  private static List<Object> idsPassing(Documents table, Condition condition) throws IOException {
    return table.read(table.table().version(), Filter.of(condition), Projection.ALL).stream()
        .map(document -> document.get("_id"))
        .toList();
  }
}
