package io.hiveojai.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.cli.hive.EmbeddedHive;
import io.hiveojai.cli.hive.StatementException;
import io.hiveojai.cli.output.ResultFormat;
import io.hiveojai.cli.script.ScriptStatement;
import io.hiveojai.cli.script.SqlScript;
import java.io.IOError;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/** Reads statements from the terminal and runs them, until the user leaves. */
public final class SqlShell implements AutoCloseable {
  private final EmbeddedHive hive;
  private final ResultFormat format;
  private final Writer out;
  private final PrintWriter err;
  private final NameCompleter completer;
  private final Terminal terminal;
  private final LineReader reader;
  private final Thread owner = Thread.currentThread();
  private volatile boolean reading;
  private volatile boolean stopped;

  public SqlShell(EmbeddedHive hive, Path history, ResultFormat format, Writer out, PrintWriter err)
      throws IOException {
    this.hive = hive;
    this.format = format;
    this.out = out;
    this.err = err;
    completer = new NameCompleter(hive::tables);
    terminal = TerminalBuilder.builder().system(true).encoding(UTF_8).build();
    terminal.handle(Terminal.Signal.INT, signal -> hive.cancel());
    reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .parser(new ShellLineParser())
            .completer(completer)
            .variable(LineReader.HISTORY_FILE, history)
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
            .option(LineReader.Option.CASE_INSENSITIVE, true)
            // Otherwise "!=" recalls history, and backslashes vanish from strings.
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .build();
  }

  public static boolean inputIsTerminal() throws IOException {
    // JLine's other providers unpack a native library, and the scratch folder does not exist yet.
    return TerminalProvider.load("exec").isSystemStream(SystemStream.Input);
  }

  public void run() throws IOException {
    err.println("End statements with ';'. Tab completes, Ctrl-C cancels, Ctrl-D or 'exit' leaves.");
    while (!stopped) {
      for (ScriptStatement statement : SqlScript.parse("shell", read()).statements()) {
        if (ShellLineParser.isExit(statement)) {
          return;
        }
        if (stopped || !execute(statement)) {
          break;
        }
      }
    }
  }

  /** Makes {@link #run} return. May be called from any thread. */
  public void stop() {
    stopped = true;
    hive.cancel();
    if (reading) {
      owner.interrupt();
    }
  }

  private String read() {
    reading = true;
    try {
      return reader.readLine(hive.database() + "> ");
    } catch (UserInterruptException e) {
      return "";
    } catch (EndOfFileException | IOError e) {
      stopped = true;
      return "";
    } finally {
      reading = false;
      // Clears an interrupt from stop(), which would otherwise close Derby's files when next used.
      Thread.interrupted();
    }
  }

  private boolean execute(ScriptStatement statement) throws IOException {
    completer.forgetTables();
    try {
      hive.execute(statement.sql(), result -> format.print(result, out));
      return true;
    } catch (StatementException e) {
      err.println("Error: " + e.getMessage());
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    terminal.close();
  }
}
