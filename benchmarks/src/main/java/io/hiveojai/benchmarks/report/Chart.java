package io.hiveojai.benchmarks.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import io.hiveojai.benchmarks.tables.Format;
import io.hiveojai.benchmarks.tables.Result;
import io.hiveojai.benchmarks.tables.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Draws the latest results of the set-up with the most peers, under ADD JAR. */
public final class Chart {
  private static final List<Work> SHOWN =
      List.of(
          Work.LOAD,
          Work.ALL_COLUMNS,
          Work.TWO_COLUMNS,
          Work.ONE_ID,
          Work.ID_LIST,
          Work.ID_RANGE,
          Work.ALL_COLUMNS_UPSERTED,
          Work.TWO_COLUMNS_UPSERTED);

  private Chart() {}

  /** Takes the results file and the SVG file. */
  public static void main(String[] args) throws IOException {
    List<Result> results =
        Result.readAll(Path.of(args[0])).stream()
            .filter(result -> result.jar().equals(Result.ADD_JAR))
            .filter(result -> result.format() != Format.ORC && SHOWN.contains(result.work()))
            .toList();
    String setUp = setUpWithMostPeers(results);
    Map<Work, Map<Format, Double>> ratios = new EnumMap<>(Work.class);
    for (Result result : results) {
      if (result.setUp().equals(setUp)) {
        ratios
            .computeIfAbsent(result.work(), work -> new EnumMap<>(Format.class))
            .put(result.format(), result.ratio());
      }
    }
    Files.writeString(Path.of(args[1]), new RatioBars(ratios).svg(caption(setUp)));
    System.out.println("Drew " + args[1] + ": " + caption(setUp));
  }

  /** Of several with as many, the one that ran last. */
  private static String setUpWithMostPeers(List<Result> results) {
    Map<String, Set<Format>> formats =
        results.stream().collect(groupingBy(Result::setUp, mapping(Result::format, toSet())));
    int most = formats.values().stream().mapToInt(Set::size).max().orElse(0);
    return results.stream()
        .map(Result::setUp)
        .filter(setUp -> formats.getOrDefault(setUp, Set.of()).size() == most)
        .reduce((earlier, later) -> later)
        .orElseThrow(() -> new IllegalStateException("Cannot draw a chart without results."));
  }

  private static String caption(String setUp) {
    String[] cells = setUp.split("\t", -1);
    return String.format(
        Locale.ROOT,
        "Time as a multiple of ORC's: %s, %,d rows, Hive %s on %s, ADD JAR",
        cells[2],
        Long.parseLong(cells[3]),
        cells[0],
        cells[1].equals("TEZ") ? "Tez" : "MapReduce");
  }
}
