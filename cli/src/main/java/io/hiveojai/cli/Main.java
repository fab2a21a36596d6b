package io.hiveojai.cli;

import io.hiveojai.cli.hive.Cause;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. A new subcommand is a class named in {@code subcommands}. */
@Command(
    name = "hive-ojai",
    description = "Keyed JSON document tables for Apache Hive.",
    subcommands = {SqlCommand.class},
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    footerHeading = "%nExamples:%n",
    footer = {"  hive-ojai sql -f ddl-examples/quickstart.sql", "  hive-ojai sql --help"})
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    int status =
        new CommandLine(new Main())
            .setOut(new PrintWriter(StandardStreams.OUT, true))
            .setErr(StandardStreams.ERR)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setParameterExceptionHandler((mistake, arguments) -> explain(mistake))
            .setExecutionExceptionHandler((failure, command, parsed) -> explain(failure, command))
            .execute(args);
    // Hive and Tez leave threads behind that would keep the JVM alive.
    System.exit(status);
  }

  private static int explain(ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    PrintWriter err = command.getErr();
    err.println("Error: " + mistake.getMessage());
    UnmatchedArgumentException.printSuggestions(mistake, err);
    err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return ExitCode.USAGE;
  }

  private static int explain(Exception failure, CommandLine command) {
    if (StandardStreams.isClosedPipe(failure)) {
      return StandardStreams.CLOSED_PIPE_STATUS;
    }
    command.getErr().println("Error: " + Cause.of(failure));
    return ExitCode.SOFTWARE;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"hive-ojai " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
