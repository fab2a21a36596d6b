package io.hiveojai.benchmarks.tables;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import io.hiveojai.benchmarks.Timing;
import io.hiveojai.sql.Hive;
import io.hiveojai.sql.SetUp;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;

/** Checks each answer against ORC's, which comes first, and publishes each time at once. */
public final class Scoreboard {
  private final Map<Work, Timing> orc = new EnumMap<>(Work.class);
  private final Path file;
  private final String setUp;

  public Scoreboard(Hive hive, Options options, int rows) {
    this(hive, options.results(), options.dataName(), rows);
  }

  public Scoreboard(Hive hive, Path file, String data, int rows) {
    this.file = file;
    String version = hive.rows("SELECT split(version(), ' ')[0]").get(0);
    setUp = version + "\t" + hive.engine() + "\t" + data + "\t" + rows;
    if (!Files.exists(file)) {
      append(Result.HEADER);
    }
  }

  public void add(Work work, Format format, Timing timing) {
    if (format.isBaseline()) {
      orc.put(work, timing);
    }
    Timing base = orc.get(work);
    if (base != null) {
      timing.agreeingWith(base);
    }
    publish(work, format, timing.seconds(), base == null ? Double.NaN : base.seconds());
  }

  /** For a figure of ours whose baseline is no table. The baseline is NaN if there is none. */
  public void add(Work work, double amount, double baseline) {
    publish(work, Format.OURS, amount, baseline);
  }

  private void publish(Work work, Format format, double amount, double baseline) {
    String jar = SetUp.isAuxlib() ? Result.AUXLIB : Result.ADD_JAR;
    Result result = new Result(setUp, jar, work, format, amount, baseline);
    append(result.line());
    // In one piece, which printf is not, or Hive's progress reports could cut into the line.
    System.out.println(result.tableRow());
  }

  private void append(String line) {
    try {
      Files.writeString(file, line + "\n", CREATE, APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write " + file, e);
    }
  }
}
