package io.hiveojai.benchmarks.imports;

import static java.util.stream.Collectors.joining;

import io.hiveojai.benchmarks.data.ServiceEvents;
import io.hiveojai.benchmarks.tables.Work;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.orc.TypeDescription;

/** The queries on the events. Each has {@code %s} for its table. */
final class EventStatements {
  static final String RARE_PATH = "payload.client.session";

  private EventStatements() {}

  /** Means are rounded, because a sum of doubles depends on the order of the rows. */
  static String query(Work work, int events) {
    return switch (work) {
      case TOP_LEVEL_FIELD -> "SELECT kind, COUNT(*) FROM %s GROUP BY kind";
      case MIXED_NUMBERS ->
          "SELECT COUNT(duration_ms), ROUND(AVG(duration_ms), 4), MAX(duration_ms) FROM %s";
      case STRUCT_MEMBERS ->
          "SELECT service.region, actor.plan, COUNT(*) FROM %s GROUP BY service.region, actor.plan";
      case PAYLOAD_MEMBERS ->
          """
          SELECT payload.client.country, payload.status, COUNT(*), SUM(payload.bytes_sent) FROM %s
          WHERE kind = 'http.request' GROUP BY payload.client.country, payload.status
          """;
      case ALL_PATHS ->
          aggregatesOfFields("", EventFiles.COLUMNS.struct())
              .collect(joining(", ", "SELECT ", " FROM %s"));
      // With an aggregate, Hive runs a job. It would else fetch ORC's rows without vectorizing.
      case RARE_VALUE, INDEXED_RARE_VALUE ->
          "SELECT kind, COUNT(*), MAX(ts) FROM %s WHERE "
              + RARE_PATH
              + " = '"
              + sessionFrom(events / 2)
              + "' GROUP BY kind";
      default -> throw new AssertionError(work);
    };
  }

  /** The first session from this event on. A session has about five events, at any size. */
  private static Object sessionFrom(int event) {
    Stream<?> values = IntStream.iterate(event, next -> next + 1).mapToObj(ServiceEvents::event);
    for (String key : RARE_PATH.split("\\.", -1)) {
      values = values.map(object -> ((Map<?, ?>) object).get(key)).filter(Objects::nonNull);
    }
    return values.findFirst().orElseThrow();
  }

  private static Stream<String> aggregatesOfFields(String prefix, TypeDescription struct) {
    return struct.getFieldNames().stream()
        .flatMap(name -> aggregates(prefix + name, struct.findSubtype(name)));
  }

  private static Stream<String> aggregates(String path, TypeDescription type) {
    return switch (type.getCategory()) {
      case STRUCT -> aggregatesOfFields(path + ".", type);
      case LIST, MAP -> Stream.of("SUM(size(" + path + "))");
      case BOOLEAN -> Stream.of("SUM(CAST(" + path + " AS INT))");
      case INT, LONG -> Stream.of("SUM(" + path + ")");
      case DOUBLE -> Stream.of("ROUND(AVG(" + path + "), 4)");
      default -> Stream.of("MAX(" + path + ")");
    };
  }
}
