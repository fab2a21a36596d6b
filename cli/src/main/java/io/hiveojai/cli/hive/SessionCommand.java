package io.hiveojai.cli.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.cli.message.ErrorMessage;
import io.hiveojai.function.IOConsumer;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.apache.hadoop.hive.common.io.SessionStream;
import org.apache.hadoop.hive.metastore.api.Schema;
import org.apache.hadoop.hive.ql.processors.CommandProcessor;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/** SET, ADD JAR, dfs and the like, which print their answers to the session's streams. */
final class SessionCommand {
  private static final int FETCH_LINES = 1000;

  private final SessionState session;
  private final CommandProcessor processor;

  SessionCommand(SessionState session, CommandProcessor processor) {
    this.session = session;
    this.processor = processor;
  }

  void run(String arguments, IOConsumer<StatementResult> reader) throws IOException {
    File output = session.getTmpOutputFile();
    Schema schema = runInto(output, arguments);
    if (schema != null) {
      try (BufferedReader lines = new BufferedReader(new FileReader(output, UTF_8))) {
        reader.accept(new PrintedLines(schema.getFieldSchemas().get(0).getName(), lines));
      }
    }
  }

  private @Nullable Schema runInto(File output, String arguments) throws IOException {
    SessionStream out = session.out;
    SessionStream err = session.err;
    PrintStream systemErr = System.err;
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    try (SessionStream answer = new SessionStream(new FileOutputStream(output), false, "UTF-8")) {
      session.out = answer;
      session.err = new SessionStream(errors, true, "UTF-8");
      // The dfs command runs Hadoop's shell, which prints its errors to System.err.
      System.setErr(session.err);
      return processor.run(arguments).getSchema();
    } catch (CommandProcessorException | RuntimeException | Error e) {
      String firstError = errors.toString(UTF_8).lines().findFirst().orElse("");
      boolean explained = e.getCause() != null || firstError.isEmpty();
      throw new StatementException(ErrorMessage.of(explained ? e : new Exception(firstError)), e);
    } finally {
      session.out = out;
      session.err = err;
      System.setErr(systemErr);
    }
  }

  private record PrintedLines(String column, BufferedReader lines) implements StatementResult {
    @Override
    public List<String> columns() {
      return List.of(column);
    }

    @Override
    public List<List<ResultCell>> nextRows() {
      return lines.lines().limit(FETCH_LINES).map(line -> List.of(ResultCell.of(line))).toList();
    }
  }
}
