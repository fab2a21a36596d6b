package io.hiveojai.cli.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.Property;

/** Takes all that Hive logs or prints to a file, and remembers the causes that Hive only logs. */
final class HiveLog {
  private static final List<String> TASK_LOGGERS =
      List.of(
          "org.apache.hadoop.mapred.LocalJobRunner",
          "org.apache.hadoop.hive.ql.exec.mr.MapredLocalTask",
          "hive.ql.metadata.Table");

  private final Logger logger = LogManager.getLogger(HiveLog.class);
  private final BlockingQueue<Throwable> firstTaskFailure = new ArrayBlockingQueue<>(1);

  private HiveLog() {}

  /** Must be called before any class of Hive's or Hadoop's is loaded. */
  static HiveLog divertTo(Path directory) {
    System.setProperty("hive.log.dir", directory.toString());
    System.setProperty("log4j.configurationFile", "io/hiveojai/cli/hive/log4j2.properties");
    System.setProperty("log4j2.disableJmx", "true");
    HiveLog log = new HiveLog();

    PrintStream console = new PrintStream(log.new Console(), true, UTF_8);
    System.setOut(console);
    System.setErr(console);

    TaskFailures failures = log.new TaskFailures();
    failures.start();
    for (String name : TASK_LOGGERS) {
      LoggerContext.getContext(false).getLogger(name).addAppender(failures);
    }
    return log;
  }

  void record(Throwable failure) {
    logger.error("Failed", failure);
  }

  void forgetTaskFailure() {
    firstTaskFailure.clear();
  }

  /** Local MapReduce gives Hive no diagnostics: the exception is only logged. */
  Optional<Throwable> taskFailure() {
    try {
      // The job is marked as failed just before its exception is logged.
      return Optional.ofNullable(firstTaskFailure.poll(1, TimeUnit.SECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }

  private final class TaskFailures extends AbstractAppender {
    TaskFailures() {
      super("task failures", null, null, true, Property.EMPTY_ARRAY);
    }

    @Override
    public void append(LogEvent event) {
      if (event.getThrown() != null) {
        firstTaskFailure.offer(event.getThrown());
      }
    }
  }

  private final class Console extends ByteArrayOutputStream {
    @Override
    public synchronized void flush() {
      String text = toString(UTF_8).stripTrailing();
      reset();
      if (!text.isEmpty()) {
        logger.info(text);
      }
    }
  }
}
