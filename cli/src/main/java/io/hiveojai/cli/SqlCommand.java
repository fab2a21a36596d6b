package io.hiveojai.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.cli.datadir.DataDirectory;
import io.hiveojai.cli.hive.EmbeddedHive;
import io.hiveojai.cli.hive.StatementException;
import io.hiveojai.cli.message.ErrorMessage;
import io.hiveojai.cli.options.DataOptions;
import io.hiveojai.cli.output.ResultFormat;
import io.hiveojai.cli.process.StandardStreams;
import io.hiveojai.cli.process.StopSignals;
import io.hiveojai.cli.script.ScriptStatement;
import io.hiveojai.cli.script.SqlScript;
import io.hiveojai.cli.shell.SqlShell;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "sql",
    description = {
      "Run SQL on an embedded Hive that has the plug-in loaded.",
      "Without -f or -e: a shell on a terminal, else the script on standard input."
    },
    footer = {
      "  hive-ojai sql",
      "  hive-ojai sql -f load.sql --hivevar day=2024-03-09",
      "  hive-ojai sql -e 'SELECT * FROM users' --format json > users.json",
      "  HIVE_OJAI_JAVA_OPTS=-Xmx4g hive-ojai sql --data /srv/hive < big.sql"
    })
final class SqlCommand implements Callable<Integer> {
  @Option(names = "-f", paramLabel = "FILE", description = "Run the statements in this file.")
  private @Nullable Path file;

  @Option(names = "-e", paramLabel = "SQL", description = "Run these statements.")
  private @Nullable String sql;

  @Option(names = "--hivevar", paramLabel = "K=V", description = "Replace $${K} with V.")
  private Map<String, String> hiveVariables = new LinkedHashMap<>();

  @Option(names = "--format", paramLabel = "FORMAT", description = "table (default), tsv or json.")
  private ResultFormat format = ResultFormat.TABLE;

  @Option(names = "--force", description = "Go on after a failed statement; still exit with 1.")
  private boolean force;

  @Mixin private DataOptions data = new DataOptions();

  @SuppressWarnings("NullAway.Init") // Set by picocli.
  @Spec
  private CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    SqlScript script = readScript();
    try (DataDirectory directory = DataDirectory.lock(data.directory())) {
      StopSignals signals = StopSignals.install(directory::discardScratch);
      try (EmbeddedHive hive = EmbeddedHive.start(directory, data.hiveSettings(), variables())) {
        int status =
            script == null ? runShell(hive, directory, signals) : run(script, hive, signals);
        return signals.received() ? signals.exitStatus() : status;
      } catch (OutOfMemoryError e) {
        throw e;
      } catch (Error e) {
        // Uncaught, it would be printed to System.err, which now leads to the log.
        throw new IOException("Cannot go on: " + ErrorMessage.of(e), e);
      }
    }
  }

  /** Returns null if the user is to type the statements in the shell. */
  private @Nullable SqlScript readScript() throws IOException {
    if (file != null && sql != null) {
      throw new ParameterException(spec.commandLine(), "Give either -f or -e, not both");
    }
    if (sql != null) {
      return SqlScript.parse("-e", sql);
    }
    if (file == null || file.toString().equals("-")) {
      return file == null && SqlShell.inputIsTerminal() ? null : read("stdin", System.in);
    }
    try (InputStream in = new BufferedInputStream(new FileInputStream(file.toFile()))) {
      return read(file.toString(), in);
    } catch (IOException e) {
      throw new ParameterException(spec.commandLine(), "Cannot read " + e.getMessage(), e);
    }
  }

  private static SqlScript read(String name, InputStream in) throws IOException {
    return SqlScript.parse(name, new String(in.readAllBytes(), UTF_8));
  }

  private Map<String, String> variables() {
    Map<String, String> variables = new HashMap<>(hiveVariables);
    if (file != null) {
      variables.putIfAbsent(
          "script_dir", String.valueOf(file.toAbsolutePath().normalize().getParent()));
    }
    return variables;
  }

  private int run(SqlScript script, EmbeddedHive hive, StopSignals signals) throws IOException {
    signals.onStop(hive::cancel);
    int status = ExitCode.OK;
    for (ScriptStatement statement : script.statements()) {
      if (signals.received() || (status != ExitCode.OK && !force)) {
        break;
      }
      try {
        hive.execute(statement.sql(), result -> format.print(result, StandardStreams.OUT));
      } catch (StatementException e) {
        StandardStreams.ERR.println(
            "Error: " + script.name() + ":" + statement.line() + ": " + e.getMessage());
        status = ExitCode.SOFTWARE;
      }
    }
    return status;
  }

  private int runShell(EmbeddedHive hive, DataDirectory directory, StopSignals signals)
      throws IOException {
    try (SqlShell shell =
        new SqlShell(hive, directory.history(), format, StandardStreams.OUT, StandardStreams.ERR)) {
      signals.onStop(shell::stop);
      if (!signals.received()) {
        shell.run();
      }
    }
    return ExitCode.OK;
  }
}
