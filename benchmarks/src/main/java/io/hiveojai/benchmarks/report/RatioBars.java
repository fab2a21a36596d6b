package io.hiveojai.benchmarks.report;

import com.google.errorprone.annotations.FormatMethod;
import io.hiveojai.benchmarks.tables.Format;
import io.hiveojai.benchmarks.tables.Work;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** An SVG of bars on a logarithmic axis, which run left from ORC's time if faster, else right. */
final class RatioBars {
  private static final int WIDTH = 680;
  private static final int LEFT = 220;
  private static final int RIGHT = WIDTH - 50;
  private static final int TOP = 78;
  private static final int BAR = 13;
  private static final int GAP = 10;

  // Middle tones, which show on white and on black.
  private static final String GREY = "#7a828c";

  private final Map<Work, Map<Format, Double>> ratios;
  private final double logOfLeast;
  private final double logOfMost;
  private final StringBuilder body = new StringBuilder();

  RatioBars(Map<Work, Map<Format, Double>> ratios) {
    this.ratios = ratios;
    DoubleSummaryStatistics logs =
        ratios.values().stream()
            .flatMap(bars -> bars.values().stream())
            .mapToDouble(Math::log)
            .summaryStatistics();
    logOfLeast = Math.min(logs.getMin(), -1);
    logOfMost = Math.max(logs.getMax(), 1);
  }

  String svg(String caption) {
    add("<title>%s</title>", caption);
    add("<text x='8' y='18' font-size='13' font-weight='600'>%s</text>", caption);
    legend();
    int y = TOP;
    for (Map.Entry<Work, Map<Format, Double>> group : ratios.entrySet()) {
      int middle = y + group.getValue().size() * BAR / 2;
      add("<text x='8' y='%d'>%s</text>", middle + 4, group.getKey().label);
      for (Map.Entry<Format, Double> bar : group.getValue().entrySet()) {
        bar(y, bar.getKey(), bar.getValue());
        y += BAR;
      }
      y += GAP;
    }
    add("<path d='M%d %dV%d' stroke='%s'/>", x(1), TOP - 6, y - 4, GREY);
    add(
        "<text x='%d' y='%d' text-anchor='middle'>← faster · ORC · slower →</text>",
        x(1), TOP - 12);
    return String.format(
        Locale.ROOT,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%1$d' height='%2$d' viewBox='0 0 %1$d %2$d'"
            + " font-family='sans-serif' font-size='12' fill='%3$s'>\n%4$s</svg>\n",
        WIDTH,
        y,
        GREY,
        body);
  }

  private void legend() {
    List<Format> formats =
        ratios.values().stream().flatMap(bars -> bars.keySet().stream()).distinct().toList();
    int x = 8;
    for (Format format : formats) {
      add("<rect x='%d' y='31' width='10' height='10' fill='%s'/>", x, colour(format));
      add("<text x='%d' y='40'>%s</text>", x + 15, format.label);
      x += 40 + 7 * format.label.length();
    }
    add("<text x='%d' y='40' text-anchor='end'>logarithmic scale</text>", WIDTH - 8);
  }

  private void bar(int y, Format format, double ratio) {
    int from = Math.min(x(1), x(ratio));
    int to = Math.max(x(1), x(ratio));
    add(
        "<rect x='%d' y='%d' width='%d' height='%d' fill='%s'/>",
        from, y, Math.max(to - from, 2), BAR - 2, colour(format));
    add(
        "<text x='%d' y='%d' font-size='11' text-anchor='%s'>%s×</text>",
        ratio < 1 ? from - 5 : to + 5,
        y + BAR - 3,
        ratio < 1 ? "end" : "start",
        BigDecimal.valueOf(ratio).round(new MathContext(2)).toPlainString());
  }

  private int x(double ratio) {
    return LEFT
        + (int) ((RIGHT - LEFT) * (Math.log(ratio) - logOfLeast) / (logOfMost - logOfLeast));
  }

  private static String colour(Format format) {
    return switch (format) {
      case ORC, ORC_ON_S3, ACID -> GREY;
      case OURS, ON_SERVER -> "#2f81f7";
      case PAIMON -> "#d9922e";
      case HBASE -> "#b5658f";
    };
  }

  @FormatMethod
  private void add(String element, Object... values) {
    body.append(String.format(Locale.ROOT, element, values)).append('\n');
  }
}
