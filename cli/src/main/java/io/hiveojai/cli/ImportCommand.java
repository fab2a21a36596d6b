package io.hiveojai.cli;

import static io.hiveojai.cli.message.Phrases.count;

import io.hiveojai.cli.input.BadRecordHandler;
import io.hiveojai.cli.input.InputFile;
import io.hiveojai.cli.input.InputFiles;
import io.hiveojai.cli.input.RejectFile;
import io.hiveojai.cli.load.TableLoad;
import io.hiveojai.cli.options.FileOptions;
import io.hiveojai.cli.options.HadoopSettings;
import io.hiveojai.cli.options.TableArgument;
import io.hiveojai.cli.process.ProgressBar;
import io.hiveojai.cli.process.StandardStreams;
import io.hiveojai.cli.process.StopSignals;
import io.hiveojai.cli.reader.Envelopes;
import io.hiveojai.cli.reader.InputFileReader;
import io.hiveojai.cli.reader.InputOptions;
import io.hiveojai.document.FieldNames;
import io.hiveojai.json.file.RecordsPath;
import io.hiveojai.mapping.table.IndexPaths;
import io.hiveojai.store.DocumentStore;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "import",
    description = {
      "Load JSON or CSV files into a document table, all or nothing.",
      "A record replaces the document with its id. The table is created if it is absent."
    },
    footer = {
      "  hive-ojai import users.json --table /apps/users",
      "  hive-ojai import exports/ --table /sales --id order_no --skip-bad",
      "  hive-ojai import trail/ --table /events --records Records --id eventID",
      "  zcat old.gz | hive-ojai import - --table /staff --columns _id,name,age:int"
    })
final class ImportCommand implements Subcommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "A file, a folder, a glob or a Hadoop URI; - is standard input.")
  private List<String> files = new ArrayList<>();

  @Mixin private TableArgument table = new TableArgument();
  @Mixin private FileOptions options = new FileOptions();

  @Option(names = "--skip-bad", description = "Write bad records to a reject file, and go on.")
  private boolean skipBad;

  private List<List<String>> indexes = List.of();

  @SuppressWarnings("NullAway.Init") // Set by picocli.
  @Spec
  private CommandSpec command;

  @Option(
      names = "--indexes",
      paramLabel = "PATHS",
      description =
          "Index these fields, such as email,home.city. The table keeps its other indexes.")
  void setIndexes(String paths) {
    try {
      indexes = IndexPaths.parse(paths);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(
          command.commandLine(), "Invalid value for option '--indexes': " + e.getMessage());
    }
  }

  @Override
  public void run() throws IOException {
    InputOptions inputOptions = options.validated(options.id().orElse(FieldNames.ID), false);
    Configuration conf = HadoopSettings.load();
    List<InputFile> inputs = InputFiles.of(files, conf);
    File scratch = Files.createTempDirectory("hive-ojai").toFile();
    Runnable deleteScratch = () -> FileUtils.deleteQuietly(scratch);
    try (Closeable cleanUp = deleteScratch::run;
        RejectFile rejects = new RejectFile(rejectPath())) {
      conf.set(DocumentStore.SCRATCH, "file:" + scratch);
      TableLoad load = new TableLoad(table.data.openStore(conf), table.path());
      load.index(indexes, inputOptions.id(), StandardStreams.ERR::println);
      StopSignals.install(deleteScratch).haltAfter(() -> stop(load));
      // If the undo fails too, try-with-resources keeps the first failure as the one reported.
      try (Closeable undo = load::abandon) {
        InputFileReader reader =
            new InputFileReader(inputOptions, load.existing(), conf, StandardStreams.ERR::println);
        Optional<RecordsPath> envelope = options.findEnvelope(inputs, conf);
        envelope.ifPresent(reader::suggest);
        read(reader, inputs, load, rejects);
        report(load.records(), commit(load));
        envelope.ifPresent(
            rows ->
                StandardStreams.ERR.println(
                    "Each top-level value became one document. If the rows are inside it, give "
                        + Envelopes.optionFor(rows)
                        + "."));
        reader.textColumns().report().forEach(StandardStreams.ERR::println);
      }
      if (rejects.count() > 0) {
        StandardStreams.ERR.println(
            "Skipped " + count(rejects.count(), "bad record") + ": see " + rejects.path());
      }
    }
  }

  private void read(
      InputFileReader reader, List<InputFile> inputs, TableLoad load, RejectFile rejects)
      throws IOException {
    if (skipBad) {
      load.checkEachDocument();
    }
    try (ProgressBar reads = reader.showProgress(inputs)) {
      for (InputFile input : inputs) {
        reader.read(input, load, skipBad ? rejects : BadRecordHandler.FAIL);
      }
    }
    // A reject file that cannot be written must fail the import before it is committed.
    rejects.close();
    if (rejects.count() > 0 && load.records() == 0) {
      String all = count(rejects.count(), "bad record");
      throw new IOException(
          String.format(
              "Cannot import into %s: every record is bad. The first is in %s. See %s for %s.",
              table.path(), rejects.first(), rejects.path(), all));
    }
  }

  private static long commit(TableLoad load) throws IOException {
    long start = System.nanoTime();
    LongSupplier seconds = () -> TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
    try (ProgressBar writes = new ProgressBar("Writing", seconds, -1, "s")) {
      return load.commit();
    }
  }

  private void report(long records, long documents) {
    String repeats = documents < records ? " Of the records with one id, the last counts." : "";
    StandardStreams.ERR.printf(
        "Imported %s as %s into %s.%s%n",
        count(records, "record"), count(documents, "document"), table.path(), repeats);
  }

  private static void stop(TableLoad load) {
    try {
      StandardStreams.ERR.println(
          switch (load.abandon()) {
            case COMMITTED -> "\nStopped, but the import had been committed.";
            case UNKNOWN -> "\nStopped. The import may have been committed.";
            default -> "\nStopped. Nothing was imported.";
          });
    } catch (IOException e) {
      StandardStreams.ERR.println(
          "\nStopped. Nothing was imported, and its files are left: " + e.getMessage());
    }
  }

  private Path rejectPath() {
    String time =
        LocalDateTime.now(ZoneId.systemDefault())
            .format(DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT));
    String name = time + "-" + ProcessHandle.current().pid() + ".jsonl";
    return table.data.directory().resolve("rejects").resolve(name);
  }
}
