package io.hiveojai.cli.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.cli.input.BadRecordHandler;
import io.hiveojai.cli.reader.FileReading;
import io.hiveojai.cli.reader.InputFileReader;
import io.hiveojai.document.schema.SchemaInference;
import io.hiveojai.json.JsonSerDe;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InferredColumnsTest extends FileReading {
  /** Groups of values that have some type in common, or nearly. */
  private static final List<List<String>> KINDS =
      Stream.of(
              "1|-9223372036854775808|2.5|1e-9|1e300|0.10000000000000001|'12'|'0.50'|''|'NaN'|1e999",
              "7|123456789012345678901234567890|{'$decimal':'1E+3'}|{'$numberFloat':0.1}|{'$numberByte':1}",
              "'2024-02-29'|'"
                  + " 2024-03-09T08:00+02:00'|'0001-01-01T00:00:00Z'|{'$dateDay':'2024-01-01'}|''",
              "true|'FALSE'|null|'"
                  + " '|'2024-02-30'|{'$binary':'YWJj'}|{'$time':'01:02:03'}|{'$interval':1}")
          .map(kind -> List.of(kind.split("\\|")))
          .toList();

  InferredColumnsTest() {
    id = null;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          1 2.5                                  | DOUBLE         |
          9.5 10.25 0.10000000000000001          | DOUBLE         | rounds
          9 'NA' 10                              | STRING         | ojai.on.error
          9007199254740993 0.5                   | DECIMAL(18,1)  |
          1 99999999999999999999                 | DECIMAL(38,0)  |
          12345678901234567 1e-30                | DOUBLE         | rounds
          1 1e999                                | STRING         | too large
          9 '10' ''                              | BIGINT         |
          1.5 'NaN'                              | DOUBLE         |
          9 '010'                                | STRING         | mixed types (1 STRING, 1 LONG)
          '9' '10'                               | STRING         |
          '9.5' '10'                             | STRING         | written as text
          '2027-01-01' ''                        | DATE           |
          '2027-01-01' '2027-01-01T10:11:12'     | TIMESTAMP      |
          '2027-01-02T01:30:00.123456+02:00'     | TIMESTAMP      |
          '2027-01-01' {'$date':0}               | TIMESTAMP      |
          '2027-01-01' 'never'                   | STRING         | never
          '20270101'                             | STRING         |
          '31/01/2027'                           | STRING         | timestamp.formats
          null                                   | STRING         | no value
          [1,[2]]                                | ARRAY<STRING>  | v[]
          """)
  void valuesGetATypeThatComparesThemByMeaningOrAReport(String values, String type, String report)
      throws IOException {
    InferredColumns columns =
        infer(
            Stream.of(values.split(" ")).map(v -> "{'v':" + v + "}").collect(Collectors.joining()));

    assertThat(columns.all).map(InferredColumns.Column::type).containsExactly(type);
    if (report == null) {
      assertThat(columns.notes()).isEmpty();
    } else {
      assertThat(columns.notes()).singleElement().asString().contains(report);
    }
  }

  @Test
  void nestedKeysKeepTheirCase() throws IOException {
    InferredColumns columns = infer("{'a':[{'zipCode':1,'Name':'x'}],'name':'y'}");

    assertThat(
            CreateTableDdl.stageTable(
                columns, "t", new StageSource(null, List.of(), false, List.of(), List.of()), null))
        .contains("ARRAY<STRUCT<`zipCode`: BIGINT, `Name`: STRING>>")
        .contains("'mapping.zipcode' = 'zipCode'")
        .doesNotContain("mapping.name");
    assertThat(columns.notes()).singleElement().asString().contains("\"Name\"", "lower case");
  }

  @Test
  void manyFallbacksAreReportedInFewLines() throws IOException {
    String wide = fields(150, "'a_long_name_%s':[]");

    assertThat(infer("{'wide':{" + wide + "}," + fields(1000, "'f%s':null") + "}").notes())
        .satisfiesExactly(
            line -> assertThat(line).contains("\"wide\" is declared as STRING", "2000 characters"),
            line -> assertThat(line).contains("999 fields", "f0, f1,", "949 more"),
            line -> assertThat(line).contains("\"f999\" is left out"));
  }

  @Test
  void idsAreCheckedAsByImport() throws IOException {
    id = "_id";
    idIsOptional = true;

    assertThat(infer("{'n':1,'_ID':1}{'_id':'b'}").all)
        .containsExactly(
            new InferredColumns.Column("n", "n", "BIGINT"),
            new InferredColumns.Column("_id", "_ID", "STRING"));
    assertThatThrownBy(() -> infer("{'_id':'a'}\n{'n':1}"))
        .hasMessageContaining("2: it has no _id");
    assertThatThrownBy(() -> infer("{'n':1}\n{'_id':'a'}")).hasMessageContaining("first record");
    assertThatThrownBy(() -> infer("{'_id':1.5}")).hasMessageContaining("its _id is DOUBLE");
    assertThatThrownBy(() -> infer("code,n\na,1\n,2")).hasMessageContaining("3: it has no code");
  }

  @Test
  void theColumnsReadEveryRecordThatTheyWereInferredFrom() throws Exception {
    long seed = Long.getLong("test.seed", 14);
    Random random = new Random(seed);
    for (int file = 0; file < 400; file++) {
      List<String> kind = KINDS.get(random.nextInt(KINDS.size()));
      int depth = random.nextInt(3);
      List<String> records =
          Stream.generate(() -> "{'v':" + value(random, kind, depth) + "}")
              .limit(1 + random.nextInt(3))
              .toList();
      String type = infer(String.join("\n", records)).all.get(0).type();
      Properties table = new Properties();
      table.setProperty("columns", "v");
      table.setProperty("columns.types", type.replaceAll("[` ]", "").toLowerCase(Locale.ROOT));
      JsonSerDe serDe = new JsonSerDe();
      serDe.initialize(CONF, table, null);
      for (String record : records) {
        assertThatCode(
                () ->
                    SerDeUtils.getJSONString(
                        serDe.deserialize(new Text(record.replace('\'', '"'))),
                        serDe.getObjectInspector()))
            .as("seed %s: %s as %s", seed, records, type)
            .doesNotThrowAnyException();
      }
    }
  }

  private static String value(Random random, List<String> kind, int depth) {
    if (depth == 0 || random.nextInt(20) == 0) {
      return kind.get(random.nextInt(kind.size()));
    }
    String inner = value(random, kind, depth - 1);
    String key = List.of("k", "k", "K", "zipCode", "a b").get(random.nextInt(5));
    return depth == 1 ? "{'" + key + "':" + inner + "}" : "[" + inner + "]";
  }

  private static String fields(int count, String form) {
    return IntStream.range(0, count).mapToObj(form::formatted).collect(Collectors.joining(","));
  }

  private InferredColumns infer(String text) throws IOException {
    SchemaInference inference = SchemaInference.inDetail();
    InputFileReader reader = newReader();
    FileSchemaInference documents = new FileSchemaInference(inference, reader);
    reader.read(
        input("f", text.replace('\'', '"').getBytes(UTF_8)), documents, BadRecordHandler.FAIL);
    return new InferredColumns(inference, documents.idKey(), List.of());
  }
}
