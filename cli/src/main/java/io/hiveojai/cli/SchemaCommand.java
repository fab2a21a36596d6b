package io.hiveojai.cli;

import io.hiveojai.cli.input.BadRecordHandler;
import io.hiveojai.cli.input.InputFile;
import io.hiveojai.cli.input.InputFiles;
import io.hiveojai.cli.options.DataOptions;
import io.hiveojai.cli.options.FileOptions;
import io.hiveojai.cli.options.HadoopSettings;
import io.hiveojai.cli.process.ProgressBar;
import io.hiveojai.cli.process.StandardStreams;
import io.hiveojai.cli.reader.Envelopes;
import io.hiveojai.cli.reader.InputFileReader;
import io.hiveojai.cli.reader.InputOptions;
import io.hiveojai.cli.schema.CreateTableDdl;
import io.hiveojai.cli.schema.CreateTableDdl.Ownership;
import io.hiveojai.cli.schema.FileSchemaInference;
import io.hiveojai.cli.schema.InferredColumns;
import io.hiveojai.cli.schema.StageSource;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.SchemaInference;
import io.hiveojai.json.file.RecordsPath;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.OrderedReader;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.filter.Filter;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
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
    footer = {
      "  hive-ojai schema --table /apps/users | hive-ojai sql",
      "  hive-ojai schema orders.csv --id order_no",
      "  hive-ojai schema landing/ --stage"
    })
final class SchemaCommand implements Subcommand {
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

  private final SchemaInference inference = SchemaInference.inDetail();

  @Override
  public void run() throws IOException {
    if (files.isEmpty() && path == null) {
      throw new ParameterException(spec.commandLine(), "Give files, or --table");
    }
    StandardStreams.OUT.write(files.isEmpty() && path != null ? ofTable(path) : ofFiles());
  }

  private String ofTable(TablePath existing) throws IOException {
    DocumentTable table = data.openTable(existing);
    // A dummy id of the right type gives the id a column even if the table is empty.
    table.idType().push(new byte[1], 0, 1, inference.field(FieldNames.ID));
    try (OrderedReader documents =
        new OrderedReader(table, table.versionToRead(), Filter.ALL, Projection.ALL)) {
      while (documents.next()) {
        documents.push(inference.putMap());
      }
    }
    return CreateTableDdl.documentTable(
        columns(FieldNames.ID, List.of()),
        FieldNames.ID,
        existing,
        data.namedStore(),
        Ownership.EXTERNAL);
  }

  private String ofFiles() throws IOException {
    Configuration conf = HadoopSettings.load();
    List<InputFile> inputs = InputFiles.of(files, conf);
    String id = stage ? null : options.id().orElse(FieldNames.ID);
    InputOptions inputOptions =
        options.validated(id, options.id().isEmpty() && !stage && !options.generatesIds());
    Optional<RecordsPath> envelope = options.findEnvelope(inputs, conf);
    if (envelope.isPresent()) {
      inputOptions = inputOptions.withRecords(envelope.get());
      StandardStreams.ERR.println(
          "Took the rows from inside the top-level values, as %s does. To keep those values whole, give --records ''."
              .formatted(Envelopes.optionFor(envelope.get())));
    }
    InputFileReader reader =
        new InputFileReader(inputOptions, Optional.empty(), conf, StandardStreams.ERR::println);
    FileSchemaInference documents = new FileSchemaInference(inference, reader);
    try (ProgressBar progress = reader.showProgress(inputs)) {
      for (InputFile input : inputs) {
        reader.read(input, documents, BadRecordHandler.FAIL);
        if (reader.sawCsv() && reader.idField().isEmpty()) {
          throw new IOException(
              "Cannot infer a table: a stage table is for JSON, and "
                  + input.name()
                  + " is CSV. Load it with import.");
        }
      }
    }
    if (inference.members().isEmpty()) {
      throw new IOException("Cannot infer columns: the files hold no fields.");
    }
    String name =
        (inputs.size() == 1
                    && !inputs.get(0).name().startsWith(files.get(0).replaceFirst("/*$", "/"))
                ? inputs.get(0).baseName()
                : new File(files.get(0)).getName())
            .replaceFirst("(?<=.)\\..*", "");
    String idKey = documents.idKey();
    if (idKey == null) {
      return stageTable(name, inputs, inputOptions.records());
    }
    if (!idKey.equalsIgnoreCase(id) && !reader.addsIds()) {
      StandardStreams.ERR.println(
          "Took the first column, " + idKey + ", for the id. Name another with --id.");
    }
    reader.textColumns().reasons().forEach(StandardStreams.ERR::println);
    TablePath table = path == null ? TablePath.parse("/" + name.replaceAll("[^\\w-]+", "_")) : path;
    return CreateTableDdl.documentTable(
        columns(idKey, List.of()), idKey, table, data.namedStore(), Ownership.MANAGED);
  }

  private String stageTable(String name, List<InputFile> inputs, @Nullable RecordsPath records)
      throws IOException {
    StageSource source = StageSource.of(files, inputs);
    source.notes().forEach(StandardStreams.ERR::println);
    return CreateTableDdl.stageTable(columns(null, source.partitionKeys()), name, source, records);
  }

  private InferredColumns columns(@Nullable String idKey, List<String> partitionKeys) {
    InferredColumns columns = new InferredColumns(inference, idKey, partitionKeys);
    columns.notes().forEach(StandardStreams.ERR::println);
    return columns;
  }
}
