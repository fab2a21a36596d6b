package io.hiveojai.cli;

import io.hiveojai.cli.load.DocumentFiles;
import io.hiveojai.cli.load.Input;
import io.hiveojai.cli.load.Inputs;
import io.hiveojai.cli.load.Receiver;
import io.hiveojai.cli.load.Rejects;
import io.hiveojai.cli.schema.Columns;
import io.hiveojai.cli.schema.Ddl;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.DocumentDecoder;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.Projection;
import io.hiveojai.document.Survey;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.Filter;
import io.hiveojai.store.IdType;
import io.hiveojai.store.OrderedReader;
import io.hiveojai.store.TablePath;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "schema",
    description = {
      "Print Hive DDL for a document table, or for the documents in files.",
      "For files it creates the table that import would fill. JSON without an id gets a stage"
          + " table."
    },
    sortOptions = false,
    sortSynopsis = false,
    footer = {
      "  hive-ojai schema --table /apps/users | hive-ojai sql",
      "  hive-ojai schema orders.csv --id order_no",
      "  hive-ojai schema landing/ --stage"
    })
final class SchemaCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "As for import.")
  private List<String> files = new ArrayList<>();

  @Option(
      names = "--table",
      paramLabel = "PATH",
      description = "The table to read, or with files the one to create.")
  private @Nullable TablePath path;

  @Option(names = "--stage", description = "A table over the JSON files themselves.")
  private boolean stage;

  @Mixin private FileOptions options = new FileOptions();
  @Mixin private DataOptions data = new DataOptions();

  @SuppressWarnings("NullAway.Init") // Set by picocli.
  @Spec
  private CommandSpec spec;

  private final Survey survey = Survey.ofDocuments();

  @Override
  public Integer call() throws IOException {
    if (files.isEmpty() && path == null) {
      throw new ParameterException(spec.commandLine(), "Give files, or --table");
    }
    StandardStreams.OUT.write(files.isEmpty() && path != null ? ofTable(path) : ofFiles());
    StandardStreams.OUT.flush();
    return ExitCode.OK;
  }

  private String ofTable(TablePath existing) throws IOException {
    DocumentTable table = NamedTable.open(data, existing);
    // The id gets its column also if there is no document.
    table.idType().push(new byte[1], 0, 1, survey.field(FieldNames.ID));
    try (OrderedReader documents =
        new OrderedReader(table, table.versionToRead(), Filter.ALL, Projection.ALL)) {
      while (documents.next()) {
        documents.push(survey.putMap());
      }
    }
    return Ddl.documentTable(
        columns(), FieldNames.ID, existing, data.namedStore(), Ddl.Ownership.EXTERNAL);
  }

  private String ofFiles() throws IOException {
    Configuration conf = new Configuration();
    List<Input> inputs = Inputs.of(files, conf);
    DocumentFiles reader =
        new DocumentFiles(
            options.reading(null, spec), Optional.empty(), conf, StandardStreams.ERR::println);
    DocumentDecoder decoder = new DocumentDecoder();
    Receiver surveying =
        new Receiver() {
          @Override
          public void expect(List<String> fields) {
            fields.forEach(survey::field);
          }

          @Override
          public void accept(IdType type, ByteBuilder id, ByteBuilder fields) {
            decoder.pushFields(fields.array(), 0, fields.length(), survey.putMap());
          }
        };
    try (Progress progress = Progress.ofReading(reader, inputs)) {
      for (Input input : inputs) {
        reader.read(input, surveying, Rejects.FAIL);
      }
    }
    if (survey.members().isEmpty()) {
      throw new IOException("Cannot infer columns: the files hold no fields.");
    }
    Columns columns = columns();
    String name =
        (inputs.size() == 1 && folderOf(inputs) == null
                ? inputs.get(0).baseName()
                : new File(files.get(0)).getName())
            .replaceFirst("(?<=.)\\..*", "");
    Optional<String> id = columns.keyLike(Objects.toString(options.id, FieldNames.ID));
    boolean csv = reader.sawCsv();
    if ((options.id != null && id.isEmpty()) || (stage && csv)) {
      throw new IOException(
          "Cannot infer a table: "
              + (stage && csv
                  ? "--stage is for JSON. Load CSV with import."
                  : "no field is named " + options.id + "."));
    }
    if (!csv && (stage || id.isEmpty())) {
      for (Input input : inputs) {
        if (input.name().matches(".*\\.(?!gz)(?i:gz)")) {
          throw new IOException(
              "Cannot stage "
                  + input.name()
                  + ": Hive unpacks a file only if its name ends in .gz, in lower case.");
        }
      }
      List<String> local =
          inputs.stream()
              .map(Input::name)
              .filter(file -> new File(file).isFile())
              .map(file -> new File(file).getAbsolutePath())
              .toList();
      return Ddl.stage(columns, name, folderOf(inputs), local);
    }
    if (id.isEmpty()) {
      StandardStreams.ERR.println(
          "Took the first column, " + columns.firstKey() + ", for the id. Name another with --id.");
    }
    TablePath table = path == null ? TablePath.parse("/" + name.replaceAll("[^\\w-]+", "_")) : path;
    return Ddl.documentTable(
        columns, id.orElse(columns.firstKey()), table, data.namedStore(), Ddl.Ownership.MANAGED);
  }

  /** The one folder that was named, if Hive would read the same files in it. */
  private @Nullable String folderOf(List<Input> inputs) {
    String named = files.get(0).replaceFirst("/+$", "");
    boolean whole =
        files.size() == 1
            && inputs.stream()
                .allMatch(input -> input.name().matches(Pattern.quote(named) + "/[^/]+"));
    if (!whole) {
      return null;
    }
    return new File(named).isDirectory()
        ? "file:" + new File(named).toPath().toAbsolutePath().normalize()
        : named;
  }

  private Columns columns() {
    Columns columns = new Columns(survey);
    columns.notes().forEach(StandardStreams.ERR::println);
    return columns;
  }
}
