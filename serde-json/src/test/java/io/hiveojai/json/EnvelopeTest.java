package io.hiveojai.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.json.file.RandomJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables with {@code ojai.records}. Single quotes stand for double ones. */
class EnvelopeTest {
  private static final int WHOLE = Integer.MAX_VALUE;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          Records     | {'a':'] x','Records':[{'n':1},{'n':2}],'b':[{'n':9}]}    | 1 2
          records     | {'Records':[{'n':1}]} {'RECORDS':[{'n':2}]}              | 1 2
          r           | {'r':[{'n':1}],'R':[{'n':9}],'x':{'r':[{'n':9}]}}        | 1
          $.a.b[*]    | {'b':[{'n':9}],'a':{'x':NaN,'b':[{'n':1}]}}              | 1
          .a[].b[]    | {'a':[{'b':[{'n':1}]},null,{'b':[{'n':2}]}]} {'a':[]}    | 1 2
          r           | [{'r':[{'n':1}]},{'r':null},{'r':[]},{'r':[{'n':2}]}] [] | 1 2
          $[1]        | [{'page':1},[{'n':1}]]                                   | 1
          $           | [{'n':1}] [{'n':2}]                                      | 1 2
          $           | {'a':{'n':1}, 'b\\u00e9' : { }}                          | a:1 bé:null
          $values     | {'$values':[{'n':1}]}                                    | 1
          `a.b`       | {'a':{'b':[{'n':9}]},'a.b':{'k':{'n':1}}}                | k:1
          ~~          | {'n':1}                                                  | 1
          """)
  void theRowsAreWhatThePathHolds(String path, String json, String rows) throws Exception {
    assertThat(read(path, "fail", json)).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          {'error':'slow down'}              |     | it has no r
          [{'r':[{'n':1}]},{}]               | 1   | it has no r
          {'r':'none'}                       |     | its r is neither an array nor an object
          {'r':[{'n':1},5,{'n':2}]}          | 1 2 | 5 is not a JSON object
          {'r':{'a':{'n':1},'b':true}}       | a:1 | true is not a JSON object
          {'r':[{'n':1},{'n':},{'n':2}]}     | 1 2 | is not valid JSON
          {'r':[{'n':1},{'n':2               | 1   | ends before its object does
          {'r':[{'n':1},                     | 1   | may have been cut off
          {'r':[{'n':1}],'next':             | 1   | may have been cut off
          {'r':[{'n':1} {'n':9}]}            | 1   | a comma or ] was expected
          {'a':tru,'r':[{'n':9}]}            |     | Unrecognized token
          {'r':[{'n':1},{'x':1},'n':9},{}]}  | 1   | a closing brace too many
          A title                            |     | is not a JSON object
          """)
  void damageFailsOrCostsAtMostItsLine(String line, String rows, String cause) throws Exception {
    String json = "{'r':[{'n':7}]}\n" + line + "\n{'r':[{'n':8}]}\n";

    assertThatThrownBy(() -> read("r", "fail", json)).hasMessageContainingAll("line 2", cause);
    assertThat(read("r", "skip", json)).isEqualTo(rows == null ? "7 8" : "7 " + rows + " 8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'error':'slow down'}", "{}", "'slow down'", "{'b':5}", "[{'B2':[]}]"})
  void aPageWithoutThePathIsABadRecord(String page) throws Exception {
    String json = "{'a':[{'b':[{'n':1}]}," + page + ",{'b':[{'n':2}]}]}";

    assertThatThrownBy(() -> read("a.b", "fail", json))
        .hasMessageContainingAll("a.b", "'ojai.records'");
    assertThat(read("a.b", "null", json).split(" ")).containsExactlyInAnyOrder("1", "2", "null");
  }

  @Test
  void aMembersOwnKeyFieldGetsAnotherUnderscore() throws Exception {
    String json = "{'x':{'m':{'_key':0}, '_key' :'own','n':1,'__key':'other'},'y':{'s':'_key'}}";
    Path file = Files.writeString(folder.resolve("a.json"), json.replace('\'', '"'));
    Stage stage = new Stage("_key:string __key:string ___key:string m:string", "ojai.records=$");

    assertThat(stage.read(file, WHOLE))
        .containsExactly("x | own | other | {'_key':0}", "y | null | null | null");
  }

  @Test
  void twoKeysThatMatchThePathFailUnderEveryPolicy() {
    assertThatThrownBy(() -> read("r", "skip", "{'R':[{'n':9}],'r':[{'n':1}]}"))
        .hasMessageContaining("the keys \"R\" and \"r\", and both match the path r");
  }

  @Test
  void theTableNeedsTheInputFormatAndCannotBeWritten() {
    assertThatThrownBy(() -> new Stage("n:int", "ojai.records=r", "file.inputformat=Text"))
        .hasMessageContaining("a SerDe alone cannot make several rows of a line");
    assertThatThrownBy(() -> new Stage("n:int", "ojai.records=a..b"))
        .hasMessageContaining("is not a path");
    assertThatThrownBy(() -> new Stage("n:int", "ojai.records=r").rewrite("{'n':1}"))
        .hasMessageContaining("Write to a table without 'ojai.records'");
  }

  @Test
  void anyLayoutCodecAndSplitSizeGiveTheSameRowsAndACutNeverGivesOthers() throws Exception {
    Stage lines = new Stage("k1:string k2:string");
    Stage strict = new Stage("k1:string k2:string", "ojai.records=a.r");
    Stage lenient = new Stage("k1:string k2:string", "ojai.records=a.r", "ojai.on.error=skip");
    for (int seed = 0; seed < 150; seed++) {
      RandomJson json = RandomJson.ofEnvelopes(seed);
      Random random = new Random(Long.getLong("test.seed", 0) + seed);
      Packing packing = Packing.values()[seed / 2 % Packing.values().length];
      // Without any text, this one would look like a file that was cut off.
      String padding = packing == Packing.RAW_SNAPPY ? "\n" : "";
      byte[] text = (json.text() + padding).getBytes(UTF_8);
      byte[] bytes = seed % 2 == 0 ? text : packing.pack(text);
      Path file = Files.write(folder.resolve(seed % 2 == 0 ? "a" : "a." + packing.suffix), bytes);
      List<String> rows = new ArrayList<>();
      for (String record : json.records()) {
        rows.add(lines.read(record));
      }

      assertThat(strict.read(file, 40 + random.nextInt(300))).as("seed " + seed).isEqualTo(rows);
      Files.write(file, Arrays.copyOf(bytes, random.nextInt(bytes.length + 1)));
      try {
        List<String> left = lenient.read(file, 40 + random.nextInt(300));
        assertThat(left).as("seed " + seed).isEqualTo(rows.subList(0, left.size()));
      } catch (IOException e) {
        assertThat(seed % 2).as("only a codec fails under skip: " + e).isOne();
      }
    }
  }

  private String read(String path, String policy, String json) throws Exception {
    Path file = Files.writeString(folder.resolve("a.json"), json.replace('\'', '"'));
    Stage stage = new Stage("_key:string n:int", "ojai.records=" + path, "ojai.on.error=" + policy);
    return String.join(" ", stage.read(file, WHOLE)).replace("null | ", "").replace(" | ", ":");
  }
}
