package io.hiveojai.document.json;

import static io.hiveojai.document.Trees.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.document.RandomDocuments;
import io.hiveojai.document.TreeSink;
import io.hiveojai.document.Trees;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.binary.DocumentEncoder;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TaggedWriterTest {
  @Test
  void anyDocumentReadsBackEqual() throws MalformedRecordException {
    for (int seed = 0; seed < 300; seed++) {
      RandomDocuments random = new RandomDocuments(seed);
      Map<String, Object> document = random.document(random.fields());

      assertThat(read(write(document))).as("seed " + seed).isEqualTo(document);
    }
  }

  @Test
  void keysThatLookLikeTagsStayKeys() throws MalformedRecordException {
    Map<String, Object> document =
        map(
            "$date", map("$date", "2024-03-09T08:00:00Z"),
            "a", List.of(map("$ojaiMap", map("$numberLong", 7L)), map("$oid", "x", "b", map())),
            "far",
                List.of(
                    LocalDate.ofEpochDay(Integer.MIN_VALUE),
                    Instant.ofEpochMilli(Long.MAX_VALUE),
                    new BigDecimal("1E+400")));

    assertThat(read(write(document))).isEqualTo(document);
    assertThat(read("{\"a\":{\"$ojaiMap\":{},\"b\":[1]},\"c\":{\"$ojaiMap\":1}}"))
        .isEqualTo(map("a", map("$ojaiMap", map(), "b", List.of(1L)), "c", map("$ojaiMap", 1L)));
  }

  @Test
  void aPlainNumberTakesThePlainestTypeThatHoldsIt() throws MalformedRecordException {
    assertThat(
            read("{\"a\":[34,-9223372036854775808,9223372036854775808,26.0,-0.0,1e3,0.30000000000000004,98765432109876543.21,1e999]}")
                .get("a"))
        .isEqualTo(
            List.of(
                34L,
                Long.MIN_VALUE,
                new BigDecimal("9223372036854775808"),
                26.0,
                -0.0,
                1000.0,
                0.1 + 0.2,
                new BigDecimal("98765432109876543.21"),
                new BigDecimal("1e999")));
  }

  private static String write(Map<String, Object> document) {
    StringBuilder text = new StringBuilder();
    JsonWriter json = new JsonWriter(line -> text.append(new String(line.toArray(), UTF_8)));
    Trees.pushFields(document, new TaggedWriter(json).putMap());
    return text.toString();
  }

  private static Map<String, Object> read(String json) throws MalformedRecordException {
    DocumentEncoder encoder = new DocumentEncoder();
    byte[] utf8 = json.getBytes(UTF_8);
    new RecordParser().parse(utf8, 0, utf8.length, new PlainNumbers(encoder));
    Map<String, Object> document = new LinkedHashMap<>();
    new DocumentDecoder()
        .pushFields(
            encoder.encoded().array(), 0, encoder.encoded().length(), TreeSink.into(document));
    return document;
  }
}
