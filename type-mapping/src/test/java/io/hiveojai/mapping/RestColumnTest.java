package io.hiveojai.mapping;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.RandomDocuments;
import io.hiveojai.document.TreeSink;
import io.hiveojai.document.Trees;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.binary.DocumentEncoder;
import io.hiveojai.mapping.patch.NullHandling;
import io.hiveojai.mapping.patch.RowPatcher;
import io.hiveojai.mapping.read.RowConverter;
import io.hiveojai.mapping.table.Dialect;
import io.hiveojai.mapping.table.TableMapping;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.mapping.write.RowEmitters;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The rest column of a document table carries every type. */
class RestColumnTest {
  private static final long SEED = Long.getLong("test.seed", 13);
  private static final List<Object> EVERY_TYPE =
      Arrays.asList(
          null,
          true,
          "2024-03-09",
          (byte) 1,
          (short) 2,
          3,
          4L,
          1.1f,
          34.0,
          -0.0,
          Double.NaN,
          new BigDecimal("34"),
          new BigDecimal("1.50"),
          LocalDate.of(2024, 3, 9),
          LocalTime.of(8, 0, 1),
          Instant.parse("2024-03-09T08:00:00.000000001Z"),
          Duration.ofMillis(5),
          ByteBuffer.wrap(new byte[] {0, -1}),
          map("$date", "2024-03-09T08:00:00Z"));

  private TableMapping table;

  @BeforeEach
  void createTable() throws Exception {
    TableProperties properties =
        new TableProperties(
            Map.of(
                "columns", "rest,area",
                "columns.types", "string:string",
                "ojai.path.area", "ship.zone",
                "ojai.column.rest", "rest"));
    table = new TableMapping(properties, Dialect.ofDocuments(properties), Map.of());
  }

  @Test
  void aCopyKeepsEveryType() throws Exception {
    for (Object value : EVERY_TYPE) {
      Map<String, Object> document =
          map(
              "v", value,
              "list", Arrays.asList(value, map("in", value)),
              "ship", map("zone", "n", "$decimal", value));

      assertThat(decode(write(read(document)))).isEqualTo(document);
    }
  }

  @Test
  void aCopyKeepsAnyDocument() throws Exception {
    for (long seed = SEED; seed < SEED + 100; seed++) {
      RandomDocuments random = new RandomDocuments(seed);
      Map<String, Object> document = random.document(random.fields());

      assertThat(decode(write(read(document)))).as("seed " + seed).isEqualTo(document);
    }
  }

  @Test
  void onlyTypesThatJsonLacksAreTagged() {
    assertThat(read(map("l", 4L, "d", 34.0, "i", 3, "day", LocalDate.of(2024, 3, 9)))[0])
        .hasToString(
            "{\"l\":4,\"d\":34.0,\"i\":{\"$numberInt\":3},\"day\":{\"$dateDay\":\"2024-03-09\"}}");
  }

  @Test
  void anUpdateKeepsTheTypesOfWhatItMovesAndChanges() throws Exception {
    Map<String, Object> document = map("old", EVERY_TYPE, "d", 7.5, "l", 70L, "i", 700);
    String rest = read(document)[0].toString().replace("old", "new").replace(":7", ":8");
    DocumentEncoder stored = new DocumentEncoder();
    Trees.pushFields(document, stored.begin());
    RowPatcher patcher = new RowPatcher(table, columns(1), new BitSet(), NullHandling.CLEAR);

    assertThat(decode(patcher.apply(stored.encoded(), write(new Text(rest), null))))
        .isEqualTo(map("new", EVERY_TYPE, "d", 8.5, "l", 80L, "i", 800));
  }

  private Object[] read(Map<String, Object> document) {
    RowConverter converter = new RowConverter(table, columns(2));
    converter.convert(sink -> Trees.pushFields(document, sink));
    return converter.values();
  }

  private ByteBuilder write(Object... row) throws Exception {
    DocumentEncoder encoder = new DocumentEncoder();
    new RowEmitters(table, column -> true).of(table.rowInspector()).emit(row, encoder.begin());
    return encoder.encoded();
  }

  private static Map<String, Object> decode(ByteBuilder encoded) {
    Map<String, Object> document = new LinkedHashMap<>();
    new DocumentDecoder().pushFields(encoded.array(), 0, encoded.length(), TreeSink.into(document));
    return document;
  }

  private static BitSet columns(int count) {
    BitSet first = new BitSet();
    first.set(0, count);
    return first;
  }
}
