package io.hiveojai.store.files.columns;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.files.Encoded;
import io.hiveojai.store.files.Fields;
import io.hiveojai.store.files.LocalTables;
import io.hiveojai.store.files.shred.ColumnFileWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ojai.Value.Type;

/** A table says that it holds only declared fields only if no document has anything else. */
class DeclaredShapesTest {
  private static final Shape INT = Shape.of(Type.INT);
  private static final Map<String, Shape> FIELDS =
      Map.of(
          "n", INT,
          "price", Shape.decimal(4, 2),
          "home", Shape.struct(Map.of("floor", INT)),
          "counts", Shape.mapOf(INT),
          "items", Shape.arrayOf(Shape.struct(Map.of("n", INT))));

  @TempDir Path store;

  static List<Map<String, Object>> misfits() {
    return List.of(
        map("other", 1),
        map("N", 1),
        map("n", null),
        map("n", 1L),
        new Fields().add("n", 1).add("n", 2),
        map("price", new BigDecimal("100.00")),
        map("price", new BigDecimal("-100.00")),
        map("price", new BigDecimal("1.0")),
        map("home", map("other", 1)),
        map("home", map("floor", null)),
        map("home", List.of()),
        map("counts", map("k", "text")),
        map("items", List.of(map("n", 1, "other", 1))),
        map("items", List.of(1)),
        map("items", map()));
  }

  @ParameterizedTest
  @MethodSource("misfits")
  void oneMisfitIsNoticedWhereverItIs(Map<String, Object> misfit) throws IOException {
    DocumentTable table = LocalTables.create(store, TableOptions.DEFAULT, "0").table();
    // It gets a column, or is too rare for one, or comes after the layout was chosen.
    for (int others : new int[] {0, 100, ColumnFileWriter.BLOCK_ROWS}) {
      Map<String, ByteBuffer> documents = fitting(others);
      documents.put("z", Encoded.of(misfit));
      table.restore(0);
      Encoded.upsert(table, documents);
      assertThat(table.holdsOnly(table.version(), FIELDS)).as("after %d", others).isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 20, 1000, ColumnFileWriter.BLOCK_ROWS + 1})
  void documentsThatFitAreRecognizedAlsoAfterADeletion(int count) throws IOException {
    Documents table = LocalTables.create(store, TableOptions.DEFAULT, "0");
    Encoded.upsert(table.table(), fitting(count));
    LocalTables.delete(table, List.of(map("_id", "k0")));

    assertThat(table.table().holdsOnly(2, FIELDS)).isTrue();
    assertThat(table.table().holdsOnly(2, Map.of("n", INT))).isFalse();
    assertThat(table.table().holdsOnly(0, Map.of())).isTrue();
  }

  private static Map<String, ByteBuffer> fitting(int count) {
    Map<String, ByteBuffer> documents = new TreeMap<>();
    for (int i = 0; i < count; i++) {
      Map<String, Object> document =
          map("n", i, "price", BigDecimal.valueOf(9999 - i * 4, 2), "home", map("floor", i));
      document.put("counts", map("k" + (count > 100 ? i : 0), i, "none", null));
      document.put("items", Arrays.asList(map("n", i), null, map()));
      documents.put("k" + i, Encoded.of(document));
    }
    return documents;
  }
}
