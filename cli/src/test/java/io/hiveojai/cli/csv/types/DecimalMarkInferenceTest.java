package io.hiveojai.cli.csv.types;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.cli.csv.CsvRowBuffer;
import io.hiveojai.cli.csv.DecimalMark;
import io.hiveojai.cli.reader.FileReading;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.provider.Stores;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ojai.Value.Type;

class DecimalMarkInferenceTest extends FileReading {
  private static final int PAST_THE_SAMPLE = CsvRowBuffer.SAMPLE_ROWS + 5;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          _id;x;y~a;3;12,50~b;1.200;1.999,99  | 3 12.50 1200 1999.99
          _id;x;y~a;1.200;0.5                 | 1.200 0.5
          _id;x;y~a;1,200;0,5                 | 1.200 0.5
          _id;x~a;1.200~b;1.234.567           | 1200 1234567
          _id;x~a;-1 234,5~b;1\u00A0000       | -1234.5 1000.0
          _id;x~a;1'234.50                    | 1234.50
          _id;x~a;12,5~b;12,50~c;1,5E-3       | 12.5 12.50 0.0015
          _id,x~a,"1,200"~b,7                 | 1200 7
          _id,x~a,1.200                       | 1.200
          _id,x,y~a,1.200,"12,50"             | 1200 12.50
          _id,x~a,"1,999.99"                  | 1999.99
          _id;x~a;1.200                       | '1.200'
          _id\tx~a\t1,200                     | '1,200'
          _id;x;y;z~a;1.5;12,50;1.200         | 1.5 12.50 '1.200'
          _id;x~a;1.5~b;2,5                   | '1.5' '2,5'
          _id,x,y~a,1.5,"1,2"                 | 1.5 '1,2'
          _id,x~a,"1,2"~b,"3,4"               | '1,2' '3,4'
          _id,x~a,"1,2"~b,7~c,"10,20"         | '1,2' '7' '10,20'
          _id,x,y~a,"8,10",1.250~b,12,2.375   | '8,10' '1.250' '12' '2.375'
          _id,x~a,"1.999,99"~b,7              | 1999.99 7.0
          _id;x;y~a;09.30;1.200~b;14.15;950   | '09.30' '1.200' '14.15' '950'
          _id;x;y~a;12,50;1.200~b;3,99;2.5    | 12.50 '1.200' 3.99 '2.5'
          _id,x~a,3.9~b,3.10                  | '3.9' '3.10'
          _id;x~1.5;1.200                     | '1.200'
          _id;x~a;555 123 456                 | '555 123 456'
          _id;x;y~a;1.200;12,50~b;1;n/a       | 1200 12.50 1 'n/a'
          _id,x,y~a,1.200,"1,2"~b,1,"1,2,3"   | '1.200' '1,2' '1' '1,2,3'
          """)
  void theWholeFileSettlesItsNumbersOrTheyStayTextWithAReason(String csv, String expected)
      throws IOException {
    assertThat(values(read(csv.replace('~', '\n')))).isEqualTo(expected);
    assertThat(notes.stream().anyMatch(note -> note.matches("The column . stayed text.*line.*")))
        .as("%s", notes)
        .isEqualTo(expected.contains("'"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "_id,x:int,y:decimal(4,2)"})
  void evidenceCountsHoweverLateItComes(String declared) throws IOException {
    columns = declared;
    String early = "_id;x;y\n" + "a;1.200;7\n".repeat(PAST_THE_SAMPLE) + "z;5;12,50\n";
    String late = "_id;x;y\n" + "a;1;\n".repeat(PAST_THE_SAMPLE) + "y;1.200;\nz;5;12,50\n";

    assertThat(values(read("f.csv.gz", compress(".gz", early))))
        .startsWith("1200 7")
        .endsWith(" 5 12.50")
        .doesNotContain("'");
    assertThat(notes).containsExactly("In f.csv.gz, line 2 has \"1.200\", which was read as 1200.");
    assertThat(values(read(late))).endsWith(" 1 1200 5 12.50");
    assertThat(rejected).isEmpty();
  }

  @Test
  void aLateNumberThatNothingSettlesStaysTextAndOneThatContradictsIsBad() throws IOException {
    assertThat(values(read("_id;x\n" + "a;1\n".repeat(PAST_THE_SAMPLE) + "z;1.200\n")))
        .endsWith(" 1 '1.200'");
    assertThat(notes).singleElement().asString().contains("x stayed text in 1 row", "line 10007");

    read("_id;x\n" + "a;1.200\nb;0.5\n".repeat(PAST_THE_SAMPLE) + "z;12,50\n");
    assertThat(rejected).singleElement().asString().contains("\"12,50\"", "line 2", "as 1.200");
  }

  @Test
  void aListAmongWholeNumbersStaysTextWhereverTheTypeCameFrom(@TempDir Path folder)
      throws IOException {
    String late = "_id,x\n" + "a,7\n".repeat(PAST_THE_SAMPLE) + "y,\"1,2\"\nz,\"1.999,99\"\n";
    assertThat(values(read(late))).endsWith(" 7 '1,2' 1999.99");
    assertThat(notes).singleElement().asString().contains("\"1,2\", which may be a list");

    Map<String, Shape> fields = Map.of("x", Shape.of(Type.INT), "y", Shape.of(Type.DOUBLE));
    table =
        Stores.open("file:" + folder, CONF)
            .create(TablePath.parse("/t"), IdType.STRING, fields, TableOptions.DEFAULT);
    assertThat(values(read("_id,x,y\na,\"1,2\",\"1,5\"\nb,7,7"))).isEqualTo("'1,2' 1.5 7 7.0");
    assertThat(values(read("_id,x\na,\"1,2\""))).isEqualTo("'1,2'");
    assertThat(values(read("_id,x\na,7\nb,\"1,2\"\nc,\"1,200\""))).isEqualTo("7 '1,2' '1,200'");
  }

  @Test
  void aCellThatMayBeAListIsNeverConvertedInSilence() throws IOException {
    String digits = "_id,x\na,\"1,2\"\nb,\"3,4\"";
    assertThat(values(read(digits))).isEqualTo("'1,2' '3,4'");
    assertThat(notes).last().asString().contains("which may be a list", "--decimal-mark comma");

    assertThat(values(read("_id,x\na,\"1,10\"\nb,\"3,40\""))).isEqualTo("1.10 3.40");
    assertThat(notes)
        .singleElement()
        .asString()
        .contains("\"1,10\", which was read as a number", "--columns");

    decimalMark = DecimalMark.COMMA;
    assertThat(values(read(digits))).isEqualTo("1.2 3.4");
    assertThat(notes).isEmpty();
  }

  @Test
  void oneLateCellChangesNoOtherColumn() throws IOException {
    String list = "_id,x,y\n" + "a,7,1.250\n".repeat(PAST_THE_SAMPLE) + "z,\"1,2\",2.375\n";
    assertThat(values(read(list))).endsWith(" '7' '1.250' '1,2' '2.375'");

    String point = "_id\tx\ty\n" + "a\t7\t12,50\n".repeat(PAST_THE_SAMPLE) + "z\t1.5\t3,99\n";
    assertThat(values(read(point))).endsWith(" 7 12.50 1.5 3.99");
  }

  @Test
  void aDeclaredNumberIsNeverGuessed() throws IOException {
    columns = "_id,x:double";
    String csv = "a;1.200\nb;+001\n";

    assertThat(values(read(csv))).isEqualTo("1.0");
    assertThat(rejected).singleElement().asString().contains("\"1.200\"", "--decimal-mark");
    decimalMark = DecimalMark.COMMA;
    assertThat(values(read(csv + "c;+1.200\nd;,5\ne;1.5\n"))).isEqualTo("1200.0 1.0 1200.0 0.5");
    assertThat(rejected).last().asString().startsWith("5: in column x");
  }

  @Test
  void aTablesColumnsTakeTheFilesSpellingAndTheUsersDates(@TempDir Path folder) throws IOException {
    Map<String, Shape> fields = Map.of("x", Shape.of(Type.DOUBLE), "day", Shape.of(Type.DATE));
    table =
        Stores.open("file:" + folder, CONF)
            .create(TablePath.parse("/t"), IdType.STRING, fields, TableOptions.DEFAULT);
    String csv = "_id;x;day\na;1.200;31.01.2024\nb;0,5;\n";

    assertThat(values(read(csv))).isEqualTo("1200.0 '31.01.2024' 0.5");
    assertThat(notes).last().asString().contains("day stayed text", "--timestamp-formats");
    timeFormats = "d.M.yyyy";
    assertThat(read(csv)).contains("{'$dateDay':'2024-01-31'}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"31/01/2024", "1/2/24 8:00", "31.01.2024", "31-Jan-24", "Jan 31, 2024"})
  void aDateThatNeedsAPatternStaysTextAndSaysSo(String date) throws IOException {
    assertThat(read("_id;day\na;" + date)).isEqualTo("a {'day':'" + date + "'}");
    assertThat(notes).last().asString().contains("day stayed text", date, "--timestamp-formats");
  }

  @Test
  void numbersAsAnyLocaleWritesThemAreRightOrText() throws IOException {
    long seed = Long.getLong("test.seed", 14);
    Random random = new Random(seed);
    List<String> locales = List.of("en-US", "de-DE", "fr-FR", "de-CH", "pt-BR");
    int converted = 0;
    for (int file = 0; file < 300; file++) {
      NumberFormat format =
          NumberFormat.getInstance(Locale.forLanguageTag(locales.get(file % locales.size())));
      format.setGroupingUsed(random.nextBoolean());
      StringBuilder csv = new StringBuilder("_id;x;y\n");
      List<BigDecimal> written = new ArrayList<>();
      for (int cell = 2 * (1 + random.nextInt(3)); cell > 0; cell--) {
        BigDecimal number =
            BigDecimal.valueOf(random.nextInt() >> random.nextInt(30), random.nextInt(4));
        written.add(number);
        csv.append(cell % 2 == 0 ? "a;" : ";").append(format.format(number));
        csv.append(cell % 2 == 0 ? "" : "\n");
      }
      String[] read = values(read("f.csv", csv.toString().getBytes(UTF_8))).split(" ");
      assertThat(read).as("seed %s: %s", seed, csv).hasSameSizeAs(written);
      for (int i = 0; i < read.length; i++) {
        if (!read[i].startsWith("'")) {
          converted++;
          assertThat(new BigDecimal(read[i]))
              .as("seed %s: %s", seed, csv)
              .isEqualByComparingTo(written.get(i));
        }
      }
    }
    assertThat(converted).as("seed %s", seed).isGreaterThan(900);
  }

  /** The fields' values alone: numbers without their tags, and text in quotes. */
  private static String values(String documents) {
    String bare = documents.replaceAll("\\{'\\$\\w+':'?([^'}]+)'?}", "$1");
    return String.join(
        " ",
        Stream.of(bare.split("}"))
            .flatMap(document -> Stream.of(document.split("[{,]'\\w+':")).skip(1))
            .toList());
  }
}
