package io.hiveojai.document.json;

import static io.hiveojai.document.Trees.map;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.hiveojai.document.TreeSink;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RecordParserTest {
  private final RecordParser parser = new RecordParser();

  static Stream<Arguments> values() {
    Instant time = Instant.parse("2024-03-09T08:00:00.001Z");
    ByteBuffer abc = ByteBuffer.wrap(new byte[] {97, 98, 99});
    return Stream.of(
        arguments("'é😀'", "é😀"),
        arguments("'a\\n\\u00e9\\ud83d\\ude00'", "a\né😀"),
        arguments("-9223372036854775808", Long.MIN_VALUE),
        arguments("9223372036854775807", Long.MAX_VALUE),
        arguments("9223372036854775808", new BigDecimal("9223372036854775808")),
        arguments("-0.25", new BigDecimal("-0.25")),
        arguments("[NaN, Infinity, -Infinity]", List.of(Double.NaN, 1 / 0.0, -1 / 0.0)),
        arguments("[NaN, 1e999]", List.of(Double.NaN, new BigDecimal("1e999"))),
        arguments("1.50", new BigDecimal("1.50")),
        arguments("[true, {}]", List.of(true, Map.of())),
        arguments("{'$numberByte':5}", (byte) 5),
        arguments("{'$numberShort':5}", (short) 5),
        arguments("{'$numberInt':'5'}", 5),
        arguments("{'$numberLong':'9007199254740993'}", 9_007_199_254_740_993L),
        arguments("{'$numberFloat':1.5}", 1.5f),
        arguments("{'$numberDouble':'-Infinity'}", Double.NEGATIVE_INFINITY),
        arguments("{'$decimal':'1.10'}", new BigDecimal("1.10")),
        arguments("{'$numberDecimal':'1E+3'}", new BigDecimal("1E+3")),
        arguments("{'$dateDay':'2024-02-29'}", LocalDate.of(2024, 2, 29)),
        arguments("{'$time':'07:05:01.020'}", LocalTime.of(7, 5, 1, 20_000_000)),
        arguments("{'$date':'2024-03-09T01:00:00.001-07:00'}", time),
        arguments("{'$date':1709971200001}", time),
        arguments("{'$date':{'$numberLong':'-1'}}", Instant.ofEpochMilli(-1)),
        arguments("{'$interval':1500}", Duration.ofMillis(1500)),
        arguments("{'$binary':'YWJj'}", abc),
        arguments("{'$binary':'YWJj','$type':'00'}", abc),
        arguments("{'$binary':{'subType':'00','base64':'YWJj'}}", abc),
        arguments("{'$oid':'65ec1a80aa'}", "65ec1a80aa"),
        // Not tagged values, so nothing of them may be lost.
        arguments("{'$numberByte':300}", map("$numberByte", 300L)),
        arguments("{'$dateDay':'2024-02-30'}", map("$dateDay", "2024-02-30")),
        arguments("{'$oid':'a','n':{'$numberInt':1}}", map("$oid", "a", "n", 1)),
        arguments("{'$date':{'day':[1]}}", map("$date", map("day", List.of(1L)))),
        arguments("{'$price':1}", map("$price", 1L)));
  }

  @ParameterizedTest
  @MethodSource("values")
  void reads(String json, Object expected) throws MalformedRecordException {
    assertThat(parse((" {'v':" + json + ",'next':1}\r").replace('\'', '"').getBytes(UTF_8)))
        .isEqualTo(map("v", expected, "next", 1L));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ' '                | it is blank
          [{"a":1}]          | [{"a":1}] is not a JSON object
          {"a":1}{"a":2}     | its object is followed by {"a":2}
          {"a":[1            | {"a":[1 ends before its object does
          {"a":"cut of       | ends before its object does
          {"a":1,}           | is not valid JSON
          {a:1}              | is not valid JSON
          {"a":01}           | is not valid JSON
          {"a":nan}          | is not valid JSON (Unrecognized token 'nan'
          {"a":"Björn"}      | is not UTF-8 text
          {"a":"cutÃ"}       | is not UTF-8 text
          {"a":"\\ud83d"}    | half of a surrogate pair
          """)
  void refusesAndRecovers(String latin1, String problem) throws MalformedRecordException {
    assertThatThrownBy(() -> parse(latin1.getBytes(ISO_8859_1))).hasMessageContaining(problem);
    assertThat(parse("{\"a\":1}".getBytes(UTF_8))).isEqualTo(map("a", 1L));
  }

  @Test
  void nestingIsLimited() throws MalformedRecordException {
    assertThat(parse(nested(255))).containsKey("a");
    assertThatThrownBy(() -> parse(nested(256)))
        .hasMessage("it nests deeper than the limit of 256 levels");
  }

  private static byte[] nested(int arrays) {
    return ("{\"a\":" + "[".repeat(arrays) + "]".repeat(arrays) + "}").getBytes(UTF_8);
  }

  private Map<String, Object> parse(byte[] json) throws MalformedRecordException {
    // Between other bytes, as in a reader's buffer.
    byte[] padded = ("}" + new String(json, ISO_8859_1) + "\"}").getBytes(ISO_8859_1);
    Map<String, Object> document = new LinkedHashMap<>();
    parser.parse(padded, 1, json.length, TreeSink.into(document));
    return document;
  }
}
