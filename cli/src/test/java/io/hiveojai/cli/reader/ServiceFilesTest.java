package io.hiveojai.cli.reader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.cli.input.InputFile;
import io.hiveojai.json.file.RecordsPath;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Envelopes, nested and generated ids, and folders that name a value. */
class ServiceFilesTest extends FileReading {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          {'digest':'x','Records':[{'eventID':'e1'},{'eventID':'e2'}]} |         | Records
          {'Records':[{'n':1}]} {'Records':[{'n':2}]}                  |         | Records
          {'hits':{'total':{'n':2},'hits':[{'n':1,'text':'long enough'},{'n':2}]}} | | hits.hits
          {'v':3,'plugins':{'git':{'stars':5},'ant':{'stars':2}}}      |         | plugins
          {'git':{'stars':5},'ant':{'stars':2}}                        |         | ~'$'~
          {'a b':[{'n':1},{'n':2},{'n':                                |         | ~'`a b`'~
          {'id':1,'items':[{'sku':'a'},{'sku':'b'}]}                   |         |
          {'no':1,'items':[{'sku':'a'},{'sku':'b'}]} {'no':2}          |         |
          {'no':1,'items':[{'sku':'a'},{'sku':'b'}]}                   | no      |
          {'no':1,'notes':[{'text':'much longer'}],'items':[{'SKU':1}]} {} | sku | items
          {'op':'c','before':{'id':7},'after':{'id':7}}                | after.id |
          [{'items':[{'n':1}]}]                                        |         |
          [{'page':1,'pages':1},[{'id':'a'},{'id':'b'}]]               |         | ~'$[1]'~
          [{'n':1},[{'n':2}],{'n':3},{'n':4},{'n':5}]                  |         |
          """)
  void anEnvelopeIsFound(String json, String idField, String path) {
    List<InputFile> files = List.of(json("empty", ""), json("a", json));

    assertThat(Envelopes.find(files, idField, CONF).map(Envelopes::optionFor))
        .isEqualTo(Optional.ofNullable(path).map(spelled -> "--records " + spelled));
  }

  @Test
  void anEnvelopeWithoutRowsDoesNotDecide() {
    List<InputFile> files = List.of(json("a", "{'r':[]}"), json("b", "{'r':[{'n':1}]}"));

    assertThat(Envelopes.find(files, null, CONF).orElseThrow()).hasToString("r");
  }

  @Test
  void aFileThatLacksThePathShowsThatTheValuesAreRecords() {
    InputFile large = json("a", "{'no':1,'items':[{'sku':'a'},{'sku':'b'}]}");
    InputFile small = json("b", "{'no':2}");

    assertThat(Envelopes.find(List.of(large, small), null, CONF)).isEmpty();
    assertThat(Envelopes.find(List.of(small, large), null, CONF)).isEmpty();
  }

  @Test
  void aBadRowInALongLineIsFoundByItsByte() throws IOException {
    records = RecordsPath.parse("r").orElseThrow();

    assertThat(read(json("f", "{'r':[{'_id':'a'},{'_id':true}]}"))).isEqualTo("a {}");
    assertThat(rejected).singleElement().asString().startsWith("1: at byte 18, its _id is BOOLEAN");
  }

  @Test
  void anObjectsKeysCanBeTheIds() throws IOException {
    records = RecordsPath.parse("p").orElseThrow();
    id = "_key";

    assertThat(read(json("f", "{'p':{'git':{'s':'a'},\n'x':1,'ant':{}}}")))
        .isEqualTo("git {'s':'a'} ant {}");
    assertThat(rejected).containsExactly("2: 1 is not a JSON object: 1");
  }

  @Test
  void aNestedIdStaysInItsDocument() throws IOException {
    id = "after.ids[1]";

    assertThat(
            read(
                json(
                    "f",
                    "{'After':{'IDS':['x','a']}} {'after.ids[1]':'b'}\n"
                        + "{'after':null}\n"
                        + "{'after':{'ids':[1,[]]}}")))
        .isEqualTo("a {'After':{'IDS':['x','a']}} b {}");
    assertThat(rejected)
        .containsExactly(
            "2: it has no after.ids[1]: {\"after\":null}",
            "3: its after.ids[1] is ARRAY, and an id must be text, an integer or binary:"
                + " {\"after\":{\"ids\":[1,[]]}}");
  }

  @Test
  void generatedIdsAscendAndDifferBetweenImports() throws IOException {
    generatesIds = true;
    String uuid = "[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}";

    String[] first = read(json("f", "{}".repeat(300))).split(" \\{} ?", -1);
    assertThat(Arrays.copyOf(first, 300))
        .isSorted()
        .doesNotHaveDuplicates()
        .allMatch(key -> key.matches(uuid));
    assertThat(read(json("f", "{'_id':'own'} {}")))
        .matches("own \\{} " + uuid + " \\{}")
        .doesNotContain(first[0]);
    assertThat(read("name\nAda\n")).matches(uuid + " \\{'name':'Ada'}");
  }

  @Test
  void foldersGiveTheFieldsThatARecordLacks() throws IOException {
    String folders = "logs/dt=2027-01-01/part/at=10%3A30/zone=__HIVE_DEFAULT_PARTITION__/";

    assertThat(read(json(folders + "k=v.json", "{'_id':'a'} {'_id':'b','DT':'own'}")))
        .isEqualTo("a {'dt':'2027-01-01','at':'10:30'} b {'DT':'own','at':'10:30'}");
    assertThat(read("month=01/a.csv", "_id\nc\n".getBytes(UTF_8))).isEqualTo("c {'month':'01'}");
    assertThat(read(json("event-day=1/año=2/a", "{'_id':'a'} {'_id':'b','año':'own'}")))
        .isEqualTo("a {'event-day':'1','año':'2'} b {'año':'own','event-day':'1'}");
  }

  private String read(InputFile file) throws IOException {
    return read(file.name(), file.opener().get().readAllBytes());
  }

  private static InputFile json(String name, String text) {
    return input(name, text.replace('\'', '"').getBytes(UTF_8));
  }
}
