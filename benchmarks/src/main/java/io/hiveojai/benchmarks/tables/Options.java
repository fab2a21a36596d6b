package io.hiveojai.benchmarks.tables;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * What {@code benchmarks/run} asks of this JVM.
 *
 * @param sourceFolder the folder of the generated input, which outlives the JVM
 * @param kept the folder of the loaded tables, which outlives the JVM
 */
public record Options(
    String dataName,
    int rows,
    List<Part> parts,
    List<Format> peers,
    Path sourceFolder,
    Path kept,
    Path results) {
  public enum Part {
    LOAD,
    SCAN,
    FIND,
    UPSERT,
    RESCAN,
    SMALL,
    IMPORT,
    SIZE,
    ALL,
    INDEX,
    UPDATE,
    DELETE,
    MERGE1,
    MERGE10
  }

  public static Options ofThisJvm() {
    return new Options(
        property("data"),
        Integer.parseInt(property("rows")),
        constants("parts").stream().map(Part::valueOf).toList(),
        constants("peers").stream().map(Format::valueOf).toList(),
        Path.of(property("source")),
        Path.of(property("kept")),
        Path.of(property("results")));
  }

  SourceFiles source() {
    return new SourceFiles(sourceFolder);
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
