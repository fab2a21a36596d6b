package io.hiveojai.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonInputFormatTest {
  private static final String MIXED =
      "{'k':'é😀','n':1}\r\n\r\n[\r\n  {'k':'b',\r\n   'n':2}\r\n]\r\n{'k':'c'}{'n':4}"
          .replace('\'', '"');
  private static final String DIRTY =
      "{'k':'a','n':1}\n{'k':'b','n':'many'}\n{'k':'cut of\n{'k':'d','n':4}\n".replace('\'', '"');

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "a.json, UTF-8, false",
    "a.json, UTF-8, true",
    "a.json, UTF-16LE, true",
    "a.json, UTF-16BE, true",
    "a.json, UTF-16LE, false",
    "a.json, UTF-32LE, true",
    "a.json.gz, UTF-8, true",
    "a.json.gz, UTF-16LE, true",
    "a.json.bz2, UTF-8, false",
    "a.json.deflate, UTF-8, false"
  })
  void anyEncodingAndCodecGiveTheSameRows(String name, String charset, boolean marked)
      throws Exception {
    Path file = write(name, ((marked ? "\uFEFF" : "") + MIXED).getBytes(charset));

    for (int splitBytes : new int[] {7, 1 << 20}) {
      assertThat(new Stage("k:string n:int").read(file, splitBytes))
          .containsExactly("é😀 | 1", "b | 2", "c | null", "null | 4");
    }
  }

  @ParameterizedTest
  @CsvSource({"a.json,''", "a.json.gz,''", "a.json,' '", "a.json,[]", "a.json,\uFEFF"})
  void aFileWithoutRecordsHasNoRows(String name, String text) throws Exception {
    Path file = Files.writeString(folder.resolve(name), text);

    assertThat(new Stage("n:int").read(file, 100)).isEmpty();
  }

  @Test
  void aFaultNamesItsFileLineFieldAndValue() throws Exception {
    Path file = write("day1.json", DIRTY.getBytes(UTF_8));

    assertThatThrownBy(() -> new Stage("k:string n:int").read(file, 10))
        .hasMessageStartingWith("Cannot read t.n of the record at line 2 (byte 16) of file:")
        .hasMessageContaining("day1.json: \"many\" is not a valid INT");
    assertThatThrownBy(() -> new Stage("k:string").read(file, 100))
        .hasMessageContainingAll("line 3 (byte 37)", "{\"k\":\"cut of ends before its object does")
        .hasMessageNotContaining("JsonInputFormat");
  }

  @Test
  void faultsReadAsNullOrAreSkippedOnRequest() throws Exception {
    Path file = write("a.json", DIRTY.getBytes(UTF_8));

    assertThat(new Stage("k:string n:int", "ojai.on.error=null").read(file, 100))
        .containsExactly("a | 1", "b | null", "null | null", "d | 4");
    assertThat(new Stage("k:string n:int", "ojai.on.error=skip").read(file, 100))
        .containsExactly("a | 1", "d | 4");
  }

  @Test
  void theErrorColumnGivesEachBadRecordsPlaceTextAndCause() throws Exception {
    Path file = write("a.json", DIRTY.getBytes(UTF_8));
    String columns = "bad:struct<line:bigint,byte:bigint,text:string,cause:string> n:int";

    assertThat(new Stage(columns, "ojai.on.error=null", "ojai.column.error=bad").read(file, 10))
        .containsExactly(
            "null | 1",
            "{'line':2,'byte':16,'text':'{\\'k\\':\\'b\\',\\'n\\':\\'many\\'}','cause':'n:"
                + " \\'many\\' is not a valid INT'} | null",
            "{'line':3,'byte':37,'text':'{\\'k\\':\\'cut of','cause':'{\\'k\\':\\'cut of ends"
                + " before its object does (12 bytes in all)'} | null",
            "null | 4");
    assertThatThrownBy(() -> new Stage(columns, "ojai.column.error=bad"))
        .hasMessageContaining("Set 'ojai.on.error' to 'null'");
    assertThatThrownBy(() -> new Stage(columns, "ojai.column.error=n"))
        .hasMessageContaining("Declare it as STRUCT<file:STRING");
  }

  @Test
  void aFileThatWasCutOffFails() throws Exception {
    Path array = write("a.json", "[{},\n{},\n".getBytes(UTF_8));
    Path zipped = write("a.json.gz", MIXED.getBytes(UTF_8));
    Files.write(zipped, Arrays.copyOf(Files.readAllBytes(zipped), 40));

    assertThatThrownBy(() -> new Stage("n:int").read(array, 100))
        .hasMessageContainingAll("line 1 (byte 0)", "the array that starts there is not closed");
    assertThatThrownBy(() -> new Stage("n:int", "ojai.on.error=skip").read(zipped, 100))
        .hasMessageContainingAll("Cannot read file:", "a.json.gz", "cut off");
  }

  @Test
  void limitsHoldAndMemoryStaysLevelInASmallHeap() throws Exception {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "--add-opens=java.base/java.net=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeap.class.getName(),
                folder.toString())
            .redirectErrorStream(true)
            .start();

    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8).lines())
        .containsExactly(
            "it is larger than the limit of 32 MiB",
            "it nests deeper than the limit of 256 levels (200006 bytes in all)",
            "[1, 2, 3]",
            "2147483648 bytes in 2097152 rows",
            "2147483648 bytes in 2097152 rows");
  }

  private Path write(String name, byte[] bytes) throws IOException {
    Path file = folder.resolve(name);
    CompressionCodec codec =
        new CompressionCodecFactory(new Configuration())
            .getCodec(new org.apache.hadoop.fs.Path(name));
    try (OutputStream stored = Files.newOutputStream(file);
        OutputStream out = codec == null ? stored : codec.createOutputStream(stored)) {
      out.write(bytes);
    }
    return file;
  }
}
