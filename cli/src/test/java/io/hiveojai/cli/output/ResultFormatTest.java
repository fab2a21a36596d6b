package io.hiveojai.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.hiveojai.cli.hive.ResultCell;
import io.hiveojai.cli.hive.StatementResult;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.objectinspector.StandardUnionObjectInspector.StandardUnion;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

final class ResultFormatTest {
  /** Type, value, TSV, and JSON with ' for ". */
  static Stream<Arguments> values() {
    return Stream.of(
        arguments("int", null, "NULL", "null"),
        arguments("boolean", true, "true", "true"),
        arguments("bigint", 9007199254740993L, "9007199254740993", "9007199254740993"),
        arguments("float", 0.1f, "0.1", "0.1"),
        arguments("double", Double.NaN, "NaN", "'NaN'"),
        arguments("decimal(10,2)", HiveDecimal.create("1.5"), "1.50", "1.50"),
        arguments("decimal(10,8)", HiveDecimal.ZERO, "0E-8", "0.00000000"),
        arguments("string", "é\"\n", "é\"\n", "'é\\'\\n'"),
        arguments("binary", "hi".getBytes(UTF_8), "hi", "'aGk='"),
        arguments("date", Date.valueOf("1582-10-10"), "1582-10-10", "'1582-10-10'"),
        arguments(
            "timestamp",
            Timestamp.valueOf("2024-03-09 08:00:00"),
            "2024-03-09 08:00:00.0",
            "'2024-03-09 08:00:00.0'"),
        arguments("array<double>", Arrays.asList(null, Double.NaN), "[null,NaN]", "[null,'NaN']"),
        arguments("map<int,string>", Map.of(1, "a"), "{1:\"a\"}", "{'1':'a'}"),
        arguments("uniontype<int,string>", new StandardUnion((byte) 0, 7), "{0:7}", "{'0':7}"),
        arguments(
            "struct<b:array<binary>>",
            List.of(List.of("hi".getBytes(UTF_8))),
            "{\"b\":[hi]}",
            "{'b':['aGk=']}"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("values")
  void spellsValue(String type, Object value, String tsv, String json) throws Exception {
    List<List<List<ResultCell>>> batches =
        List.of(List.of(List.of(ResultCell.of("x"), cell(type, value))));

    assertThat(print(ResultFormat.TSV, batches)).isEqualTo("x\t" + tsv + "\n");
    assertThat(print(ResultFormat.JSON, batches))
        .isEqualTo(("{'a':'x','b':" + json + "}\n").replace('\'', '"'));
  }

  @Test
  void tableAlignsWideAndControlCharacters() throws Exception {
    assertThat(print(ResultFormat.TABLE, List.of(List.of(row("日本", 100), row("a\nb\1", 7)))))
        .isEqualTo(
            """
            +----------+-----+
            | a        |   b |
            +----------+-----+
            | 日本     | 100 |
            | a\\nb\\x01 |   7 |
            +----------+-----+
            """);
  }

  @Test
  void tableRepeatsItsHeaderOnlyWhenItWidens() throws Exception {
    List<List<List<ResultCell>>> batches =
        List.of(List.of(row("x", 1)), List.of(row("y", 2)), List.of(row("z", 30)));

    assertThat(print(ResultFormat.TABLE, batches))
        .isEqualTo(
            """
            +---+---+
            | a | b |
            +---+---+
            | x | 1 |
            | y | 2 |
            +---+----+
            | a |  b |
            +---+----+
            | z | 30 |
            +---+----+
            """);
  }

  @Test
  void emptyResultIsAHeaderOrNothing() throws Exception {
    assertThat(print(ResultFormat.TABLE, List.of())).isEqualTo("+---+---+\n| a | b |\n+---+---+\n");
    assertThat(print(ResultFormat.TSV, List.of())).isEmpty();
    assertThat(print(ResultFormat.JSON, List.of())).isEmpty();
  }

  private static List<ResultCell> row(String a, int b) {
    return List.of(ResultCell.of(a), cell("int", b));
  }

  private static ResultCell cell(String type, Object value) {
    return new ResultCell(
        value,
        TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(
            TypeInfoUtils.getTypeInfoFromTypeString(type)));
  }

  private static String print(ResultFormat format, List<List<List<ResultCell>>> batches)
      throws Exception {
    StringWriter out = new StringWriter();
    format.print(new Batches(List.of("a", "b"), batches.iterator()), out);
    return out.toString();
  }

  private record Batches(List<String> columns, Iterator<List<List<ResultCell>>> batches)
      implements StatementResult {
    @Override
    public List<List<ResultCell>> nextRows() {
      return batches.hasNext() ? batches.next() : List.of();
    }
  }
}
