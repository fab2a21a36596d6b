package io.hiveojai.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonSerDeTest {
  @ParameterizedTest
  @ValueSource(strings = {"", "{'n':1}{'n':2}", "{", "  'n': 1,", "[{'n':1}]"})
  void aLineThatIsNotOneObjectNamesTheInputFormat(String line) {
    assertThatThrownBy(() -> new Stage("n:int").read(line)).hasMessageContaining("JsonInputFormat");
  }

  @Test
  void numbersKeepEveryDigit() throws Exception {
    assertThat(
            new Stage("d:decimal(38,2) b:bigint s:string t:string z:double")
                .read(
                    "{'d':98765432109876543210.215,'b':9007199254740993,'s':1.50e+3,"
                        + "'t':{'$oid':'ab'},'z':-0}"))
        .isEqualTo("98765432109876543210.22 | 9007199254740993 | 1.50e+3 | ab | -0.0");
  }

  @Test
  void halfAnEmojiSpoilsOnlyItsValue() throws Exception {
    String line = "{'s':'cut \\ud83d','n':1}";

    assertThat(new Stage("n:int").read(line)).isEqualTo("1");
    assertThat(new Stage("s:string n:int", "ojai.on.error=null").read(line)).isEqualTo("null | 1");
    assertThatThrownBy(() -> new Stage("s:string").read(line))
        .hasMessageContainingAll("t.s", "half of a surrogate pair");
  }

  @Test
  void aTagIsAKeyToAMapOrAStruct() throws Exception {
    assertThat(new Stage("m:map<string,int>").rewrite("{'m':{'$date':1}}"))
        .isEqualTo("{'m':{'$date':1}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          M/d/yyyy                      | '3/4/2024'                      | 2024-03-04 00:00:00
          d/M/yyyy HH:mm,d/M/yyyy       | '3/4/2024'                      | 2024-04-03 00:00:00
          d/M/yyyy                      | '2024-03-09T08:00:00Z'          | 2024-03-09 08:00:00
          MMM d\\, yyyy h:mm a          | 'mar 9, 2024 8:05 PM'           | 2024-03-09 20:05:00
          YYYY-MM-dd HH.mm.ss.SSSSSSSSS | '2024-12-31 01.02.03.000000004' | 2024-12-31 01:02:03.000000004
          dd.MM.yyyy HH:mm XXX          | '09.03.2024 10:00 +02:00'       | 2024-03-09 08:00:00
          yyyyMMdd                      | 20240309                        | 2024-03-09 00:00:00
          rfc1123                       | 'Sat, 9 Mar 2024 08:00:00 GMT'  | 2024-03-09 08:00:00
          iso8601,millis                | 1709971200001                   | 2024-03-09 08:00:00.001
          millis                        | '-1'                            | 1969-12-31 23:59:59.999
          seconds                       | 1709971200.25                   | 2024-03-09 08:00:00.25
          seconds                       | -0.25                           | 1969-12-31 23:59:59.75
          seconds                       | '20150916'                      | 2015-09-16 00:00:00
          millis                        | '99991231'                      | 9999-12-31 00:00:00
          nanos                         | '20150916T1230'                 | 2015-09-16 12:30:00
          seconds                       | '2015091612'                    | 2033-11-08 19:40:12
          seconds                       | '86400000'                      | 1972-09-27 00:00:00
          seconds                       | 20150916                        | 1970-08-22 05:28:36
          yyyyMMdd,seconds              | 20150916                        | 2015-09-16 00:00:00
          seconds                       | 0e99999999                      | 1970-01-01 00:00:00
          micros                        | 1709971200000001                | 2024-03-09 08:00:00.000001
          nanos                         | 1709971200000000001             | 2024-03-09 08:00:00.000000001
          """)
  void readsDeclaredTimes(String formats, String value, String expected) throws Exception {
    assertThat(new Stage("t:timestamp", "timestamp.formats=" + formats).read("{'t':" + value + "}"))
        .isEqualTo("'" + expected + "'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          iso8601  | '3/4/2024'
          iso8601  | 1709971200
          M/d/yyyy | '2/30/2024'
          M/d/yyyy | '3/4/2024 10:00'
          seconds  | 1709971200001
          seconds  | 1e999999999
          seconds  | 1e-999999999
          seconds  | 100e2147483647
          nanos    | 0.5
          seconds  | '201509'
          seconds  | '16092015'
          seconds  | '201509161230'
          millis   | '2015091612'
          millis   | '201509161230'
          millis   | '20150916123000'
          micros   | '20150916123000123'
          yyyyMMdd,seconds | 20150230
          """)
  void anUnsettledTimeNamesTheProperty(String formats, String value) {
    for (String type : new String[] {"t:date", "t:timestamp"}) {
      assertThatThrownBy(
              () -> new Stage(type, "timestamp.formats=" + formats).read("{'t':" + value + "}"))
          .hasMessageContainingAll("is not a valid", "'timestamp.formats'");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          timestamp.formats=yyyy-MM-dd hh:mm | does not settle
          timestamp.formats=yyyy-mm-dd       | does not settle
          timestamp.formats=milis            | is neither a pattern
          timestamp.formats=millis,seconds   | two units
          ignore.malformed.json=ture         | Did you mean 'true'?
          json.binary.format=hex             | is none of 'base64', 'rawstring'
          ojai.path.n=a..b                   | is not a path
          ojai.path.n=[0]                    | is not a path
          ojai.path.other=a                  | names no column
          ojai.pth.n=a                       | Did you mean 'ojai.path.n'?
          ojai.column.rest=n                 | Declare it as STRING
          ojai.table.name=/t                 | unknown for this kind of table
          """)
  void refusesABadProperty(String property, String reason) {
    assertThatThrownBy(() -> new Stage("n:int", property)).hasMessageContaining(reason);
  }

  @Test
  void aDayThatDoesNotExistIsNoCountOfAUnit() {
    assertThatThrownBy(
            () -> new Stage("t:timestamp", "timestamp.formats=seconds").read("{'t':'20150230'}"))
        .hasMessageContaining("There is no such day");
  }

  @Test
  void pathsReachIntoARecord() throws Exception {
    Stage stage =
        new Stage(
            "area:string second:int price:int ship:string",
            "ojai.path.area=ship.zone",
            "ojai.path.second=tags[1].n",
            "ojai.path.price=`unit.price`");

    assertThat(stage.read("{'Ship':{'Zone':'n'},'tags':[[0],{'n':'2'}],'unit.price':3}"))
        .isEqualTo("n | 2 | 3 | {'Zone':'n'}");
    assertThat(stage.read("{'ship':'flat','tags':[1]}")).isEqualTo("null | null | null | flat");
    assertThatThrownBy(() -> stage.read("{'Tags':[0,{'n':'x'}]}"))
        .hasMessageStartingWith("Cannot read t.Tags[1].n of ");
    assertThatThrownBy(() -> stage.rewrite("{}"))
        .hasMessageContaining("the columns area (ship.zone) and ship (ship) overlap");
  }

  @Test
  void pathsAreWrittenAsTheyAreRead() throws Exception {
    Stage stage =
        new Stage(
            "c:int a:int b:int", "ojai.path.a=x.y.a", "ojai.path.b=x.b[0]", "ojai.path.c=x.b[2]");

    assertThat(stage.rewrite("{'x':{'y':{'a':1},'b':[2,9,3]}}"))
        .isEqualTo("{'x':{'b':[2,null,3],'y':{'a':1}}}");
    assertThat(stage.rewrite("{'x':{'y':{}}}")).isEqualTo("{}");
  }

  @Test
  void theRestHoldsAllThatNoColumnTakes() throws Exception {
    Stage stage =
        new Stage(
            "rev:int area:string more:string", "ojai.path.area=ship.zone", "ojai.column.rest=more");
    String record =
        "{'Rev':1,'rev':2,'ship':{'zone':'n','fast':true},'x':{'$oid':'a'},'more':1.50}";

    assertThat(stage.read(record))
        .isEqualTo("2 | n | {'Rev':1,'ship':{'fast':true},'x':{'$oid':'a'},'more':1.50}");
    assertThat(stage.read("{'REV':1,'ship':{'zone':'n'}}")).isEqualTo("1 | n | {}");
    assertThat(stage.read("{'ship':[1]}")).isEqualTo("null | null | {'ship':[1]}");
    assertThat(stage.rewrite(record))
        .isEqualTo(
            "{'rev':2,'ship':{'zone':'n','fast':true},'Rev':1,'x':{'$oid':'a'},'more':1.50}");
    assertThat(stage.rewrite("{'rev':null,'Rev':1}")).isEqualTo("{'rev':null,'Rev':1}");
    assertThat(stage.rewrite("{'ship':{'fast':true}}")).isEqualTo("{'ship':{'fast':true}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"rev":1}           | holds the field "rev"
          {"ship":{"zone":1}} | holds the field "zone"
          {"ship":1}          | holds the field "ship"
          [1]                 | must hold one JSON object
          """)
  void aRestThatClashesIsNotWritten(String rest, String reason) throws Exception {
    Stage stage =
        new Stage(
            "rev:int area:string more:string", "ojai.path.area=ship.zone", "ojai.column.rest=more");

    assertThatThrownBy(() -> stage.write(null, new Text("n"), new Text(rest)))
        .hasMessageContaining(reason);
    assertThat(stage.write(null, new Text("n"), null)).isEqualTo("{'ship':{'zone':'n'}}");
  }

  @Test
  void tablesShareNothing() throws Exception {
    Stage exact = new Stage("a_b:int", "case.insensitive=false");
    Stage loose = new Stage("a_b:int", "dots.in.keys=true");

    assertThat(loose.read("{'A.B':1}")).isEqualTo("1");
    assertThat(exact.read("{'A_B':1,'a.b':1}")).isEqualTo("null");
    assertThat(loose.read("{'a.b':1,'a_b':2}")).isEqualTo("2");
  }
}
