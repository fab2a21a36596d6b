package io.hiveojai.document.json;

import static io.hiveojai.document.Trees.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.NumberOutput;
import com.google.common.base.Utf8;
import io.hiveojai.document.DiscardingSink;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.TreeSink;
import io.hiveojai.document.Trees;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The shortcuts around Jackson must agree with Jackson itself. */
class ShortcutsTest {
  private static final String REFUSED = "refused";

  /** Valid JSON that no Java value can hold. */
  private static final String NO_VALUE = "no value";

  private final RecordParser parser = new RecordParser();

  @Test
  void anyNumberOrStringReadsAsPlainJacksonReadsIt() {
    List<String> ofNumbers =
        List.of(
            "0",
            "1",
            "9",
            "123456",
            "922337203685477580",
            "7",
            "8",
            ".",
            ".",
            "-",
            "e",
            "E",
            "+",
            " ");
    List<String> ofStrings =
        List.of(
            "a",
            "plain text ",
            "é",
            "😀",
            "\\n",
            "\\\"",
            "\\\\",
            "\\u00e9",
            "\\ud83d\\ude00",
            "\\",
            "\t",
            "\u007f");
    Random random = new Random(Long.getLong("test.seed", 0) + 1);
    for (int i = 0; i < 20_000; i++) {
      boolean number = i % 2 == 0;
      List<String> pieces = number ? ofNumbers : ofStrings;
      StringBuilder value = new StringBuilder();
      random
          .ints(1 + random.nextInt(7), 0, pieces.size())
          .mapToObj(pieces::get)
          .forEach(value::append);
      String json = number ? "{\"v\":" + value + "}" : "{\"v\":\"" + value + "\"}";
      Object expected = jackson(json);

      boolean held =
          !expected.equals(NO_VALUE) && UTF_8.newEncoder().canEncode(expected.toString());
      assertThat(ours(json)).as(json).isEqualTo(held ? expected : REFUSED);
      for (String record : List.of(json, "{\"in\":[" + json + "]}")) {
        assertThat(accepts(record.getBytes(UTF_8), DiscardingSink.ALL))
            .as(record)
            .isEqualTo(!expected.equals(REFUSED));
      }
    }
  }

  @Test
  void aChangedRecordIsAcceptedOnlyIfPlainJacksonAcceptsIt() {
    byte[] record =
        """
        {"a":{"b" : [1, -2.50e-3, {"ç":null}, [], {}], "\\n":true},"東京":[[false,"x\\u00e9\\/"]],
         "d":"한국어 ก é 😀", "e":{"f":"日本語","g":0.5}}\
        """
            .getBytes(UTF_8);
    byte[] pieces = "{}[],:\"\\ \n0-.eu/tn\u0001é東".getBytes(UTF_8);
    Random random = new Random(Long.getLong("test.seed", 0) + 2);
    int accepted = 0;
    for (int i = 0; i < 30_000; i++) {
      byte[] json = record.clone();
      for (int left = 1 + random.nextInt(2); left > 0; left--) {
        json[1 + random.nextInt(json.length - 1)] = pieces[random.nextInt(pieces.length)];
      }
      boolean valid = isValid(json);
      accepted += valid ? 1 : 0;

      String shown = new String(json, UTF_8);
      assertThat(accepts(json, DiscardingSink.ALL)).as(shown).isEqualTo(valid);
      assertThat(accepts(json, TreeSink.into(new HashMap<>()))).as(shown).isEqualTo(valid);
    }
    assertThat(accepted).isGreaterThan(1000);
  }

  @Test
  void anyDoubleIsWrittenInItsShortestForm() {
    Random random = new Random(Long.getLong("test.seed", 0) + 1);
    StringBuilder written = new StringBuilder();
    JsonWriter writer =
        new JsonWriter(out -> written.append(new String(out.array(), 0, out.length(), UTF_8)));
    for (int i = 0; i < 50_000; i++) {
      double value =
          (random.nextLong() >> random.nextInt(20, 64)) / Math.pow(10, random.nextInt(7));
      written.setLength(0);

      Trees.push(map("v", value), writer);

      assertThat(written).hasToString("{\"v\":" + NumberOutput.toString(value, true) + "}");
    }
  }

  private Object ours(String json) {
    Map<String, Object> document = new HashMap<>();
    byte[] bytes = json.getBytes(UTF_8);
    try {
      parser.parse(bytes, 0, bytes.length, TreeSink.into(document));
      return document.get("v") instanceof Long n ? BigDecimal.valueOf(n) : document.get("v");
    } catch (MalformedRecordException e) {
      return REFUSED;
    }
  }

  private boolean accepts(byte[] json, MapSink sink) {
    try {
      parser.parse(json, 0, json.length, sink);
      return true;
    } catch (MalformedRecordException e) {
      return false;
    }
  }

  private static boolean isValid(byte[] json) {
    try (JsonParser in = new JsonFactory().createParser(json, 0, json.length)) {
      in.nextToken();
      return in.skipChildren().nextToken() == null && Utf8.isWellFormed(json);
    } catch (IOException e) {
      return false;
    }
  }

  private static Object jackson(String json) {
    try (JsonParser in = new JsonFactory().createParser(json.getBytes(UTF_8))) {
      in.nextToken();
      in.nextToken();
      boolean number = in.nextToken().isNumeric();
      String text = in.getText();
      if (in.nextToken() != JsonToken.END_OBJECT || in.nextToken() != null) {
        return REFUSED;
      }
      return number ? new BigDecimal(text) : text;
    } catch (IOException e) {
      return REFUSED;
    } catch (NumberFormatException exponentOverflow) {
      return NO_VALUE;
    }
  }
}
