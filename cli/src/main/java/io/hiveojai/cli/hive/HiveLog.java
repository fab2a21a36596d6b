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

/** Sends all that Hive logs or prints to a file, and keeps failures that Hive only logs. */
final class HiveLog {
  private static final List<String> FAILURE_LOGGERS =
      List.of(
          "org.apache.hadoop.mapred.LocalJobRunner",
          "org.apache.hadoop.hive.ql.exec.mr.MapredLocalTask",
          "hive.ql.metadata.Table");

  private final Logger logger = LogManager.getLogger(HiveLog.class);
  private final BlockingQueue<Throwable> firstFailure = new ArrayBlockingQueue<>(1);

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

    FailureAppender failures = log.new FailureAppender();
    failures.start();
    for (String name : FAILURE_LOGGERS) {
      LoggerContext.getContext(false).getLogger(name).addAppender(failures);
    }
    return log;
  }

  void record(Throwable failure) {
    logger.error("Failed", failure);
  }

  void forgetLoggedFailure() {
    firstFailure.clear();
  }

  /**
   * The first exception logged for this statement. See {@link
   * io.hiveojai.cli.message.ErrorMessage#isOnlyLogged}.
   */
  Optional<Throwable> loggedFailure() {
    try {
      // Hadoop marks a job as failed just before it logs the exception, hence the wait.
      return Optional.ofNullable(firstFailure.poll(1, TimeUnit.SECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }

  private final class FailureAppender extends AbstractAppender {
    FailureAppender() {
      super("failures", null, null, true, Property.EMPTY_ARRAY);
    }

    @Override
    public void append(LogEvent event) {
      if (event.getThrown() != null) {
        firstFailure.offer(event.getThrown());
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
