package io.hiveojai.json.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.document.DiscardingSink;
import io.hiveojai.document.json.MalformedRecordException;
import io.hiveojai.document.json.RecordParser;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RecordSplitterTest {
  private final RecordParser parser = new RecordParser();
  private @Nullable RecordsPath path;

  @Test
  void anyLayoutAndAnyShareSizeGiveTheSameRecords() throws IOException {
    for (int seed = 0; seed < 1500; seed++) {
      RandomJson file = new RandomJson(seed);
      byte[] text = file.text().getBytes(UTF_8);

      for (int share : new int[] {1, 2 + seed % 97, text.length + 1}) {
        assertThat(split(text, share, seed % 2 == 0))
            .as("seed %s, shares of %s", seed, share)
            .isEqualTo(file.records());
      }
    }
  }

  @Test
  void damagedTextGivesTheSameRecordsHoweverItIsRead() throws IOException {
    byte[] damage = "{}[],:\"\\\n\r x\0é".getBytes(UTF_8);
    for (int seed = 0; seed < 6000; seed++) {
      Random random = new Random(Long.getLong("test.seed", 0) + seed);
      byte[] text = new RandomJson(seed).text().getBytes(UTF_8);
      for (int left = 1 + random.nextInt(1 + seed % 40); left > 0 && text.length > 0; left--) {
        text[random.nextInt(text.length)] = damage[random.nextInt(damage.length)];
      }
      List<String> whole = split(text, text.length + 1, false);

      assertThat(split(text, 1 + random.nextInt(60), true)).as("seed " + seed).isEqualTo(whole);
      assertThat(significant(String.join("", whole)))
          .as("nothing but punctuation is passed over, seed " + seed)
          .isEqualTo(significant(new String(text, UTF_8)));
    }
  }

  @Test
  void envelopesGiveTheSameRecordsHoweverTheyAreReadOrDamaged() throws IOException {
    path = RecordsPath.parse("a.r").orElseThrow();
    byte[] damage = "{}[],:\"\\\n\r x\0".getBytes(UTF_8);
    for (int seed = 0; seed < 4000; seed++) {
      Random random = new Random(Long.getLong("test.seed", 0) + seed);
      RandomJson file = RandomJson.ofEnvelopes(seed);
      byte[] text = file.text().getBytes(UTF_8);
      assertThat(split(text, 1 + seed % 97, seed % 2 == 0))
          .as("seed " + seed)
          .map(record -> record.replaceFirst("^\\{\"_key\":\"}\\\\\"\",?", "{"))
          .isEqualTo(file.records());

      for (int left = 1 + random.nextInt(1 + seed % 10); left > 0 && text.length > 0; left--) {
        text[random.nextInt(text.length)] = damage[random.nextInt(damage.length)];
      }
      try {
        assertThat(split(text, 1 + random.nextInt(60), true))
            .as("seed %s: %s", seed, new String(text, UTF_8))
            .isEqualTo(split(text, text.length + 1, false));
      } catch (IOException e) {
        assertThat(e).hasMessageContaining("both match the path");
      }
    }
  }

  @Test
  void anEnvelopeCutAtAnyPointCostsOnlyItsOwnRows() throws IOException {
    path = RecordsPath.parse("r").orElseThrow();
    String line = "{\"a\":[1,{\"b\":\"x}\"}],\"r\":[{\"n\":1,\"c\":{}},{\"n\":2}],\"z\":{}}";
    for (int cut = 1; cut < line.length(); cut++) {
      List<String> records =
          split(line.substring(0, cut) + "\n{\"r\":[{\"k\":1}]}\n{\"r\":[{\"k\":2}]}");

      assertThat(records).as("cut at " + cut).contains("").endsWith("{\"k\":1}", "{\"k\":2}");
    }
  }

  @Test
  void aLineCutAtAnyPointCostsOnlyThatLine() throws IOException {
    String line = "{\"a\":[1,{\"b\":\"x}\\\"\"},{}],\"c\":{\"d\":[]}}";
    for (int cut = 1; cut < line.length(); cut++) {
      String broken = line.substring(0, cut);

      assertThat(split("{}\n" + broken + "\n{\"k\":1}\n{\"k\":2}\n"))
          .containsExactly("{}", broken, "{\"k\":1}", "{\"k\":2}");
    }
  }

  @Test
  void aCutLineAmongLinesThatEndInCommasCostsOnlyThatLine() throws IOException {
    assertThat(split("{},\n{\"n\":3\n{\"k\":1},\n{\"k\":2},\n"))
        .containsExactly("{}", "{\"n\":3", "{\"k\":1}", "{\"k\":2}");
  }

  @Test
  void theNestedObjectsOfABrokenRecordAreNeverRecords() throws IOException {
    String indented = "{\n    \"a\": \"cut,\n    \"items\": [\n      {\"k\": 9}\n    ]\n  },";
    String flat = "{\n\"a\": \"cut,\n\"items\": [\n{\n\"k\": 9\n},\n{\n\"k\": 8\n}\n]\n}";
    String wrapper = "{\"items\":[\n{\"k\":9},\n{\"k\":8},\n{\"k\":";

    assertThat(split("[\n  " + indented + "\n  {\"k\":1}\n]"))
        .containsExactly(indented, "{\"k\":1}");
    assertThat(split(flat + "\n{\"k\":1}")).containsExactly(flat, "{\"k\":1}");
    assertThat(split(wrapper)).containsExactly(wrapper);
    String noComma = "{\"items\":[\n  {\"k\":9}\n  {\"k\":8},\n  {\"k\":7}\n]}";
    assertThat(split(noComma + "\n{}")).containsExactly(noComma, "{}");
  }

  @Test
  void whatIsNoObjectIsARecordOfItsOwn() throws IOException {
    assertThat(split("Title, with {\"a\":1}\n{}\n]\n[1, \"a,]\", [{}], {}]"))
        .containsExactly("Title, with {\"a\":1}", "{}", "]", "1", "\"a,]\"", "[{}]", "{}");
  }

  @Test
  void anArrayThatIsCutOffBetweenElementsIsReported() throws IOException {
    assertThat(split("[{},\n{},\n")).containsExactly("{}", "{}", "");
  }

  private List<String> split(String text) throws IOException {
    return split(text.getBytes(UTF_8), Integer.MAX_VALUE / 2, true);
  }

  private List<String> split(byte[] text, int share, boolean probing) throws IOException {
    List<String> records = new ArrayList<>();
    for (int start = 0; start < text.length; start += share) {
      RecordSplitter splitter =
          RecordSplitter.of(
              new StreamWindow(new ByteArrayInputStream(text, start, text.length), start, 16),
              start + share,
              path);
      while (splitter.next(probing ? this::probe : null)) {
        records.add(new String(splitter.array(), splitter.index(), splitter.length(), UTF_8));
      }
    }
    return records;
  }

  private int probe(byte[] json, int start, int limit) {
    try {
      return parser.parseLeading(json, start, limit, DiscardingSink.ALL);
    } catch (MalformedRecordException e) {
      return -1;
    }
  }

  private static String significant(String text) {
    return text.replaceAll("[^!-~]|[\\[\\],]", "");
  }
}
