package io.hiveojai.benchmarks;

import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs {@link SerDeBenchmark}, and prints each median beside the fastest peer's. */
public final class SerDeReport {
  private SerDeReport() {}

  public static void main(String[] args) throws RunnerException {
    List<JsonSerDes> serdes = new ArrayList<>(List.of(JsonSerDes.OURS));
    serdes.addAll(JsonSerDes.peers());
    System.out.println(
        "| ns a row | "
            + serdes.toString().replaceAll("[\\[\\]]", "").replace(",", " |")
            + " | ratio |");
    for (String work :
        System.getProperty("serde.work", "deserializeAll,deserializeTwo,serialize")
            .split(",", -1)) {
      for (RowShape shape : RowShape.values()) {
        StringBuilder line = new StringBuilder("| " + work + ", " + shape + " |");
        List<Double> times = new ArrayList<>();
        for (JsonSerDes serde : serdes) {
          times.add(time(work, shape, serde));
          line.append(" %.0f |".formatted(times.get(times.size() - 1)));
        }
        double best = times.stream().skip(1).min(Double::compare).orElse(Double.NaN);
        System.out.println(line + " %.1f |".formatted(best / times.get(0)));
      }
    }
  }

  private static double time(String work, RowShape shape, JsonSerDes serde) throws RunnerException {
    RunResult result =
        new Runner(
                new OptionsBuilder()
                    .include(SerDeBenchmark.class.getName() + "." + work)
                    .param("shape", shape.name())
                    .param("serde", serde.name())
                    .verbosity(VerboseMode.SILENT)
                    .shouldFailOnError(true)
                    .build())
            .runSingle();
    return result.getPrimaryResult().getStatistics().getPercentile(50);
  }
}
