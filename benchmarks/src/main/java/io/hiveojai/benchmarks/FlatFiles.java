package io.hiveojai.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes seeded flat rows, with ids in random order. */
final class FlatFiles {
  static final List<RowShape.Field> FIELDS = RowShape.FLAT.fields();
  static final long BYTES = Long.getLong("megabytes", 1024) << 20;

  private FlatFiles() {}

  static String columns(RowShape shape) {
    return shape.fields().stream()
        .map(f -> f.name() + " " + f.type())
        .collect(Collectors.joining(", ", "(", ")"));
  }

  static String names() {
    return FIELDS.stream().map(RowShape.Field::name).collect(Collectors.joining(","));
  }

  static void writeJson(Path file, long rows) throws IOException {
    writeJson(file, RowShape.FLAT, rows);
  }

  static void writeJson(Path file, RowShape shape, long rows) throws IOException {
    List<RowShape.Field> fields = shape.fields();
    write(file, rows, random -> shape.row(fields, random));
  }

  /** Without a header, and with text in quotes. */
  static void writeCsv(Path file, long rows) throws IOException {
    write(
        file,
        rows,
        random ->
            FIELDS.stream().map(f -> f.value().apply(random)).collect(Collectors.joining(",")));
  }

  /** Stops at the number of rows or at {@link #BYTES}. */
  private static void write(Path file, long rows, Function<Random, String> row) throws IOException {
    Random random = new Random(1);
    Files.createDirectories(file.getParent());
    try (Writer out = Files.newBufferedWriter(file)) {
      for (long bytes = 0, left = rows; bytes < BYTES && left > 0; left--) {
        String line = row.apply(random) + "\n";
        out.write(line);
        bytes += line.length();
      }
    }
  }
}
