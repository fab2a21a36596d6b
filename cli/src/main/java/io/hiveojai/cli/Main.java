package io.hiveojai.cli;

import io.hiveojai.cli.csv.CsvColumnList;
import io.hiveojai.cli.message.ErrorMessage;
import io.hiveojai.cli.process.StandardStreams;
import io.hiveojai.store.AsOf;
import io.hiveojai.store.TablePath;
import java.io.PrintWriter;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. A new subcommand is a class named in {@code subcommands}. */
@Command(
    name = "hive-ojai",
    description = "Keyed JSON document tables for Apache Hive.",
    subcommands = {
      SqlCommand.class,
      ImportCommand.class,
      ExportCommand.class,
      GetCommand.class,
      SchemaCommand.class,
      TablesCommand.class,
      DescribeCommand.class,
      HistoryCommand.class,
      RestoreCommand.class,
      CompactCommand.class,
      VerifyCommand.class
    },
    scope = ScopeType.INHERIT,
    sortOptions = false,
    sortSynopsis = false,
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    footerHeading = "%nExamples:%n",
    footer = {
      "  hive-ojai sql -f ddl-examples/quickstart.sql",
      "  hive-ojai import users.csv --table /apps/users --id user_id",
      "  hive-ojai import --help"
    })
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    if (args.length == 0 || !args[0].equals("sql")) {
      // Only sql keeps a log. Starting Log4j would double the time of a short command like get.
      System.setProperty(
          "log4j2.loggerContextFactory",
          "org.apache.logging.log4j.simple.SimpleLoggerContextFactory");
      System.setProperty("log4j2.simplelogLevel", "OFF");
    }
    int status;
    try {
      status = run(args);
    } catch (OutOfMemoryError e) {
      // The message is shown because a store says in it whether its write was committed.
      StandardStreams.ERR.println(
          "Error: Cannot go on in this much memory. Give more, as with"
              + " HIVE_OJAI_JAVA_OPTS=-Xmx4g. The cause: "
              + e.getMessage());
      status = ExitCode.SOFTWARE;
    }
    // Hive and Tez leave threads behind that would keep the JVM alive.
    System.exit(status);
  }

  private static int run(String[] args) {
    return new CommandLine(new Main())
        .registerConverter(TablePath.class, converterOf(TablePath::parse))
        .registerConverter(AsOf.class, converterOf(AsOf::parse))
        .registerConverter(CsvColumnList.class, converterOf(CsvColumnList::parse))
        .setOut(new PrintWriter(StandardStreams.OUT, true))
        .setErr(StandardStreams.ERR)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler((usageError, arguments) -> explain(usageError))
        .setExecutionExceptionHandler((failure, command, parsed) -> explain(failure, command))
        .execute(args);
  }

  /** Makes picocli show only the parser's message, without the name of its exception. */
  private static <T> ITypeConverter<T> converterOf(Function<String, T> parser) {
    return text -> {
      try {
        return parser.apply(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    };
  }

  private static int explain(ParameterException usageError) {
    CommandLine command = usageError.getCommandLine();
    PrintWriter err = command.getErr();
    err.println("Error: " + usageError.getMessage());
    UnmatchedArgumentException.printSuggestions(usageError, err);
    err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return ExitCode.USAGE;
  }

  private static int explain(Exception failure, CommandLine command) {
    if (StandardStreams.isClosedPipe(failure)) {
      return StandardStreams.CLOSED_PIPE_STATUS;
    }
    synchronized (StandardStreams.EXIT_REPORT_LOCK) {
      command.getErr().println("Error: " + ErrorMessage.of(failure));
    }
    return ExitCode.SOFTWARE;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"hive-ojai " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
