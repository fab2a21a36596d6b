package io.hiveojai.cli.reader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.cli.csv.CsvOptions;
import io.hiveojai.cli.input.BadRecordHandler;
import io.hiveojai.cli.input.DocumentConsumer;
import io.hiveojai.cli.input.InputFile;
import io.hiveojai.document.Limits;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.provider.Stores;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.input.CountingInputStream;
import org.apache.commons.io.input.InfiniteCircularInputStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ojai.Value.Type;

class InputFileReaderTest extends FileReading {
  private static final String CLEAN = "_id,name,n\n007,\"Lee; Kim, Jr.\",1\nb,\"two\nlines\",2\n";
  private static final String DOCUMENTS =
      "007 {'name':'Lee; Kim, Jr.','n':{'$numberLong':1}} b {'name':'two\\n"
          + "lines','n':{'$numberLong':2}}";

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN,
        "\uFEFF_ID;name;n\r\n007;\"Lee; Kim, Jr.\";1\r\n;;\r\n\r\nb;\"two\nlines\";2",
        "_id\tname\tn\n007\tLee; Kim, Jr.\t1\t\nb\t\"two\nlines\"\t\"2\"\n",
        "Staff, by id\nMade today\n\n_id;name;n\n007;\"Lee; Kim, Jr.\";1\nb;\"two\nlines\";2\n",
        "Staff,,\n,,\n" + CLEAN + "_id,name,n\n",
        "Exported by,Ann\n" + CLEAN + "_id,name , N\n",
        "_id, name, n\n007, \"Lee; Kim, Jr.\", 1\nb, \"two\nlines\", 2\n",
        " [{\"_id\": \"007\", \"name\": \"Lee; Kim, Jr.\", \"n\": 1},\n"
            + "{\"name\": \"two\\n"
            + "lines\", \"n\": 2, \"_Id\": \"b\"}]"
      })
  void aFileAsPeopleSaveItReadsLikeACleanOne(String text) throws IOException {
    assertThat(read("f", text.getBytes(UTF_8))).isEqualTo(DOCUMENTS);
    assertThat(read("f", text.getBytes(StandardCharsets.UTF_16LE))).isEqualTo(DOCUMENTS);
    assertThat(rejected).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          1 -20                            | {'$numberLong':1} {'$numberLong':-20}
          007 7                            | '007' '7'
          +1 -0                            | '+1' '-0'
          1.5 3 0.30000000000000004        | 1.5 3.0 0.30000000000000004
          12.50 -0.05                      | {'$decimal':'12.50'} {'$decimal':'-0.05'}
          19.99 2.50 5                     | {'$decimal':'19.99'} {'$decimal':'2.50'} {'$decimal':'5.00'}
          1.1 1.10                         | '1.1' '1.10'
          1e5 2E3                          | '1e5' '2E3'
          1 99999999999999999999           | {'$decimal':'1'} {'$decimal':'99999999999999999999'}
          9.5 3.10                         | {'$decimal':'9.5'} {'$decimal':'3.10'}
          0.5 1.5e-05                      | 0.5 1.5E-5
          192.168.100.200 172.116.100.101  | '192.168.100.200' '172.116.100.101'
          TRUE false                       | true false
          2024-02-29 2024-02-30            | {'$dateDay':'2024-02-29'} '2024-02-30'
          2024-03-09T08:00:00.5Z           | {'$date':'2024-03-09T08:00:00.500Z'}
          2024-03-09T08:00:00+02:00 3/4/24 | '2024-03-09T08:00:00+02:00' '3/4/24'
          """)
  void anInferredTypeDamagesNoValue(String cells, String values) throws IOException {
    String csv =
        Stream.of(cells.split(" ")).map(cell -> "k," + cell + "\n").collect(Collectors.joining());

    assertThat(read("_id,v\n" + csv))
        .isEqualTo(
            Stream.of(values.split(" "))
                .map(v -> "k {'v':" + v + "}")
                .collect(Collectors.joining(" ")));
  }

  @Test
  void aValueAfterTheSampleStaysTextIfItMust() throws IOException {
    assertThat(read("_id,zip\n" + "k,12345\n".repeat(10_000) + "late,01234\n"))
        .endsWith("{'$numberLong':12345}} late {'zip':'01234'}");
  }

  @Test
  void aTablesOwnColumnsGiveTheTypesAndTheSpelling(@TempDir Path folder) throws IOException {
    Map<String, Shape> fields =
        Map.of(
            "zip", Shape.of(Type.STRING), "age", Shape.of(Type.BYTE), "pay", Shape.decimal(9, 2));
    table =
        Stores.open("file:" + folder, new Configuration())
            .create(TablePath.parse("/t"), IdType.STRING, fields, TableOptions.DEFAULT);

    assertThat(read("_id,Zip,age,pay\na,12345,34,1.5\nb,1,300,0.125\n"))
        .isEqualTo(
            "a {'zip':'12345','age':{'$numberByte':34},'pay':{'$decimal':'1.50'}} b"
                + " {'zip':'1','age':{'$numberLong':300},'pay':{'$decimal':'0.125'}}");
  }

  @Test
  void aHeaderMayHaveAColumnWithoutAName() throws IOException {
    assertThat(read(",_id\nx,a\n,_id\ny,b\n")).isEqualTo("a {'_c0':'x'} b {'_c0':'y'}");
  }

  @Test
  void declaredColumnsGoByTheNamesOfAHeader() throws IOException {
    id = "id";
    columns = "id,first,n:string";

    assertThat(read("N;last;ID;First\n1;Lovelace;a;Ada\n"))
        .isEqualTo("a {'n':'1','last':'Lovelace','first':'Ada'}");
    assertThatThrownBy(() -> read("id,first,m\na,Ada,1\n"))
        .hasMessageContaining("looks like a header");
  }

  @Test
  void declaredColumnsConvertOrReject() throws IOException {
    id = "code";
    columns = "Code,pay:decimal(4, 1),day:date";
    delimiter = "|^[";
    timeFormats = "d/M/yyyy";

    assertThat(read("a|^[007|^[4/3/2024\nb|^[many|^[\nc|^[1\n|^[1|^[\nd\n"))
        .isEqualTo("a {'pay':{'$decimal':'7.0'},'day':{'$dateDay':'2024-03-04'}}");
    assertThat(rejected)
        .containsExactly(
            "2: in column pay, \"many\" is not a valid DECIMAL(4,1): b|^[many|^[",
            "3: it has 2 cells for 3 columns: c|^[1",
            "4: it has no code: |^[1|^[",
            "5: it has 1 cell for 3 columns: d");
  }

  @Test
  void badJsonRecordsAreRejectedWithTheirLines() throws IOException {
    assertThat(
            read(
                "{\"_id\":7}\r\n\r\n"
                    + "{\"_id\":1.5}\r\n"
                    + "{\"_id\":\"cut\r\n"
                    + "{\"_ID\":\"x\",\"_id\":\"e\"}\r\n"
                    + "{\"a\":1}"))
        .isEqualTo("7 {} e {'_ID':'x'}");
    assertThat(rejected)
        .satisfiesExactly(
            bad -> assertThat(bad).startsWith("3: its _id is DOUBLE"),
            bad -> assertThat(bad).startsWith("4: ").endsWith("{\"_id\":\"cut"),
            bad -> assertThat(bad).startsWith("6: it has no _id"));
  }

  @Test
  void aFileThatCannotBeReadSaysWhereAndWhy() throws IOException {
    assertThatThrownBy(() -> read("id,n\n1,2\n"))
        .hasMessageContainingAll("f, line 1", "they are id, n", "--id");
    assertThatThrownBy(() -> read("_id,n,n\n1,2,3\n"))
        .hasMessageContaining("the column \"n\" twice");
    assertThatThrownBy(() -> read("_id,n\na,1\nb,\"open\nc,3\n"))
        .hasMessageContainingAll("line 3", "quote");
    assertThatThrownBy(() -> read("_id,a;b\n1,2;3\n")).hasMessageContaining("Give --delimiter");
    assertThatThrownBy(() -> read("f.csv.gz", new byte[] {0x1f, (byte) 0x8b, 8}))
        .hasMessageStartingWith("Cannot read f.csv.gz");
    assertThat(read("f", "_id,n\na,é\nb,e\n".getBytes(StandardCharsets.ISO_8859_1)))
        .isEqualTo("b {'n':'e'}");
    assertThat(rejected).singleElement().asString().startsWith("2: it is not UTF-8");
  }

  @Test
  void aHeaderWithOtherNamesIsNotTakenForARow() throws IOException {
    columns = "_id,name,age";
    String csv = "Nummer;Vorname;Alter\na;Ada;36\n";

    assertThatThrownBy(() -> read(csv))
        .hasMessageContainingAll("line 1", "looks like a header", "--header", "--no-header");
    assertThat(read("b;Bo;n/a\na;Ada;36\n")).startsWith("b {'name':'Bo','age':'n/a'} a ");
    header = CsvOptions.Header.PRESENT;
    assertThat(read(csv)).isEqualTo("a {'name':'Ada','age':{'$numberLong':36}}");
    header = CsvOptions.Header.ABSENT;
    assertThat(read(csv)).startsWith("Nummer {'name':'Vorname','age':'Alter'} a ");
  }

  @Test
  void aFirstRowThatCannotBeToldFromAHeaderIsReported() throws IOException {
    columns = "_id,name";

    assertThat(read("key,who\nada,Ada\n")).isEqualTo("key {'name':'who'} ada {'name':'Ada'}");
    assertThat(notes)
        .contains("Took line 1 of f for data: key, who. If it is a header, give --header.");
  }

  @Test
  void aLastRowOfTotalsIsLeftOutOnlyIfItAddsUp() throws IOException {
    assertThat(read("_id,n\na,1.5\nb,2.25\nTotal,3.75\n")).isEqualTo("a {'n':1.5} b {'n':2.25}");
    assertThat(notes)
        .containsExactly("Left out line 4 of f, a row of totals: its n is the sum of those above.");
    assertThat(read("who,_id,n\nx,a,1.5\nSum:,,1.5\n")).isEqualTo("a {'who':'x','n':1.5}");
    assertThat(read("who,_id,n\nx,a,1.5\nTotal,b,1.5\n")).endsWith("b {'who':'Total','n':1.5}");

    assertThat(read("_id,n\nShell,1.5\nTotal,2.5\n")).endsWith("Total {'n':2.5}");
    assertThat(notes).containsExactly("Took line 3 of f for data, though it may hold totals.");
  }

  @Test
  void ojaiNumbersAreDoublesUnlessTagged() throws IOException {
    numbers = InputOptions.Numbers.OJAI;

    assertThat(
            read(
                """
                {"_id":7,"a":[5,-0,0.10000000000000001,1152921504606846976,9007199254740993,1e999],\
                "m":{"d":3,"l":{"$numberLong":3},"i":{"$numberInt":3},"x":{"$decimal":"3"}}}
                """))
        .isEqualTo(
            "7 {'a':[5.0,-0.0,0.1,1.152921504606847E18,{'$numberLong':9007199254740993},"
                + "{'$decimal':'1E+999'}],'m':{'d':3.0,'l':{'$numberLong':3},'i':{'$numberInt':3},"
                + "'x':{'$decimal':'3'}}}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"f.json", "f.csv"})
  void noCutOfACompressedFilePassesForItsEnd(String name) throws IOException {
    String text = name.endsWith("csv") ? CLEAN : "{\"_id\":\"a\"}\n{\"_id\":\"b\"}\n";
    for (String suffix : List.of(".gz", ".bz2", ".deflate", ".snappy")) {
      byte[] whole = compress(suffix, text);
      assertThat(read(name + suffix, whole)).isEqualTo(read(text));
      for (int length = 1; length < whole.length; length++) {
        byte[] cut = Arrays.copyOf(whole, length);
        assertThatThrownBy(() -> read(name + suffix, cut), "%s bytes of %s", length, suffix)
            .hasMessageStartingWith("Cannot read " + name + suffix);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "f.json|{\"_id\":\"|x",
        "f.csv|_id,v~a,|x",
        "f.csv|_id,v~a,\"|x~",
        "f.csv|_id,v~a|,"
      })
  void anEndlessRecordIsRefusedSoonAfterTheLimit(String name, String start, String filling) {
    CountingInputStream endless =
        new CountingInputStream(
            new SequenceInputStream(
                new ByteArrayInputStream(start.replace('~', '\n').getBytes(UTF_8)),
                new InfiniteCircularInputStream(filling.replace('~', '\n').getBytes(UTF_8))));

    assertThatThrownBy(() -> read(new InputFile(name, -1, () -> endless), BadRecordHandler.FAIL))
        .hasMessageContainingAll(name, "32 MiB");
    assertThat(endless.getByteCount()).isLessThan(2L * Limits.DOCUMENT_BYTES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"_id\na\n", "{\"_id\":\"a\"}"})
  void aFailureToWriteIsNotBlamedOnTheFile(String text) {
    DocumentConsumer full =
        (type, key, fields) -> {
          throw new IOException("No space left on device");
        };

    assertThatThrownBy(
            () -> newReader().read(input("f", text.getBytes(UTF_8)), full, BadRecordHandler.FAIL))
        .hasMessage("No space left on device");
  }

  @Test
  void aSyntaxErrorHasItsOwnLine() throws IOException {
    read("{\n  \"_id\": 1,\n  \"n\": x\n}\n");

    assertThat(rejected).singleElement().asString().startsWith("3: ");
  }

  @Test
  void aBadRecordFarIntoAFileHasItsLine() throws IOException {
    read("{\"_id\":1}" + "\r\n".repeat(2_000_000) + "{\"_id\":2}\n".repeat(200_000) + "{}");

    assertThat(rejected).singleElement().asString().startsWith("2200001: it has no _id");
  }
}
