package io.hiveojai.benchmarks.tables;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * What {@code benchmarks/run} asks of this JVM.
 *
 * @param kept the folder of the loaded tables, which outlives the JVM
 */
record Options(
    String dataName,
    int rows,
    List<Part> parts,
    List<Format> peers,
    SourceFiles source,
    Path kept,
    Path results) {
  enum Part {
    LOAD,
    SCAN,
    FIND,
    UPSERT,
    RESCAN,
    SMALL,
    IMPORT
  }

  static Options ofThisJvm() {
    return new Options(
        property("data"),
        Integer.parseInt(property("rows")),
        constants("parts").stream().map(Part::valueOf).toList(),
        constants("peers").stream().map(Format::valueOf).toList(),
        new SourceFiles(Path.of(property("source"))),
        Path.of(property("kept")),
        Path.of(property("results")));
  }

  DataSet data() {
    return DataSet.named(dataName, rows);
  }

  private static List<String> constants(String name) {
    return Arrays.stream(property(name).toUpperCase(Locale.ROOT).split(" ", -1))
        .filter(word -> !word.isEmpty())
        .toList();
  }

  private static String property(String name) {
    return System.getProperty("tables." + name, "");
  }
}
