package io.hiveojai.mapping;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.hiveojai.document.Limits;
import io.hiveojai.mapping.write.UnwritableException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Hive's values become the OJAI types of the mapping. */
class EmissionTest {
  static Stream<Arguments> mapped() {
    return Stream.of(
        arguments("boolean", true),
        arguments("tinyint", (byte) -1),
        arguments("smallint", (short) 2),
        arguments("int", 3),
        arguments("bigint", 4L),
        arguments("float", 1.1f),
        arguments("double", -0.0),
        arguments("decimal(5,2)", new BigDecimal("100.00")),
        arguments("decimal(38,3)", new BigDecimal("-12345678901234567890.500")),
        arguments("string", "é😀"),
        arguments("varchar(3)", "a "),
        arguments("char(3)", " a"),
        arguments("binary", ByteBuffer.wrap(new byte[] {0, -1})),
        arguments("date", LocalDate.of(1, 1, 1)),
        arguments("timestamp", Instant.parse("1582-10-10T02:30:00.000000001Z")),
        arguments("array<int>", Arrays.asList(1, null)),
        arguments("map<date,int>", map("2024-02-29", null)),
        arguments("map<binary,int>", map("", 1, "AP8=", 2)),
        arguments("struct<a:int,b:int>", map("b", 1)));
  }

  @ParameterizedTest
  @MethodSource("mapped")
  void writesWhatItRead(String type, Object value) throws Exception {
    Table table = new Table(type);
    table.read(map("v", value));

    assertThat(table.write()).isEqualTo(map("v", value));
  }

  @ParameterizedTest
  @CsvSource({"0, 0.00", "-999.99, -999.99", "1.5, 1.50", "1.005, 1.01", "999.995,", "1000,"})
  void aDecimalIsRoundedToItsColumnOrIsNull(String given, BigDecimal stored) throws Exception {
    assertThat(new Table("decimal(5,2)").write(new HiveDecimalWritable(given)))
        .isEqualTo(map("v", stored));
  }

  @Test
  void aNullColumnIsLeftOut() throws Exception {
    assertThat(new Table("int").write(null)).isEmpty();
  }

  @Test
  void fieldsAreWrittenInLowerCaseUnlessMapped() throws Exception {
    Table table = new Table("struct<Size:int>", "mapping.V", "theBox");
    table.read(map("THEBOX", map("SIZE", 1)));

    assertThat(table.write()).isEqualTo(map("theBox", map("size", 1)));
  }

  @Test
  void whatNoDocumentCanHoldIsRefusedWithItsPath() {
    Text latin = new Text(new byte[] {'B', (byte) 0xF6});

    assertThatThrownBy(() -> new Table("array<struct<s:string>>").write(List.of(List.of(latin))))
        .isInstanceOfSatisfying(
            UnwritableException.class, e -> assertThat(e.path()).isEqualTo(".v[0].s"))
        .hasMessageContaining("is not UTF-8 text");
    assertThatThrownBy(() -> new Table("map<int,int>").write(Collections.singletonMap(null, null)))
        .hasMessageContaining("a key of the map is NULL");
  }

  @Test
  void aTypeMayNestOnlyAsDeepAsADocument() throws Exception {
    int levels = Limits.NESTING - 1;
    String deepest = "array<".repeat(levels) + "int" + ">".repeat(levels);

    Object value = 1;
    for (int i = 0; i < levels; i++) {
      value = List.of(value);
    }

    assertThat(new Table(deepest).read(map("v", value))).endsWith("[1" + "]".repeat(levels));
    assertThatThrownBy(() -> new Table("array<" + deepest + ">"))
        .hasMessageContaining("the column v nests deeper than the limit of 256 levels");
  }
}
