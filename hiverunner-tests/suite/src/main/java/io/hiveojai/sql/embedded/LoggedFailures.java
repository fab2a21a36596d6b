package io.hiveojai.sql.embedded;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.LinkedHashSet;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.Property;

/**
 * The exceptions logged by one session's threads. When a local MapReduce task fails, Hive reports
 * only "return code 2".
 */
final class LoggedFailures {
  private static final InheritableThreadLocal<LoggedFailures> CURRENT =
      new InheritableThreadLocal<>();
  private static final Pattern STACK_FRAME =
      Pattern.compile("\\t+(at \\S+\\(.*\\)|\\.{3} \\d+ more)");

  private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();

  private LoggedFailures() {}

  static void install() {
    Collector collector = new Collector();
    collector.start();
    ((Logger) LogManager.getRootLogger()).addAppender(collector);
  }

  /** Collects for the calling thread, and for every thread that it starts from now on. */
  static LoggedFailures ofThisThread() {
    LoggedFailures logged = new LoggedFailures();
    CURRENT.set(logged);
    return logged;
  }

  void clear() {
    failures.clear();
  }

  /** The distinct messages of the thrown exception, the logged ones, and all their causes. */
  String explain(Throwable thrown) {
    StringWriter traces = new StringWriter();
    PrintWriter out = new PrintWriter(traces);
    thrown.printStackTrace(out);
    failures.forEach(failure -> failure.printStackTrace(out));

    Set<String> lines = new LinkedHashSet<>();
    Pattern.compile("\\R")
        .splitAsStream(traces.toString())
        .filter(line -> !STACK_FRAME.matcher(line).matches())
        .forEach(lines::add);
    return String.join("\n", lines);
  }

  private static final class Collector extends AbstractAppender {
    Collector() {
      super("failures", null, null, true, Property.EMPTY_ARRAY);
    }

    @Override
    public void append(LogEvent event) {
      LoggedFailures logged = CURRENT.get();
      // Hadoop logs a failed local job as a mere warning.
      boolean serious =
          event.getLevel().isMoreSpecificThan(Level.ERROR)
              || event.getLoggerName().endsWith(".LocalJobRunner");
      if (logged != null && serious && event.getThrown() != null) {
        logged.failures.add(event.getThrown());
      }
    }
  }
}
