package io.hiveojai.cli.options;

import io.hiveojai.cli.csv.CsvColumnList;
import io.hiveojai.cli.csv.CsvOptions;
import io.hiveojai.cli.csv.CsvOptions.Header;
import io.hiveojai.cli.csv.DecimalMark;
import io.hiveojai.cli.input.InputFile;
import io.hiveojai.cli.reader.Envelopes;
import io.hiveojai.cli.reader.InputOptions;
import io.hiveojai.json.file.RecordsPath;
import io.hiveojai.mapping.table.TimeFormats;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** How files are read: the options that import and schema share. */
public final class FileOptions {

  @Option(
      names = "--id",
      paramLabel = "PATH",
      description =
          "The field, in any letter case, that becomes _id, or a path such as after.id. Default:"
              + " _id")
  private @Nullable String id;

  @Option(names = "--generate-ids", description = "Give each record that has no _id a new one.")
  private boolean generatesIds;

  @Option(
      names = "--records",
      paramLabel = "PATH",
      description =
          "The array or object in each JSON value that holds the rows, such as data.items. $ is the"
              + " value itself, and '' is for none.")
  private @Nullable String records;

  @Option(
      names = "--numbers",
      paramLabel = "json|ojai",
      description =
          "The type of a JSON number without a tag. json: LONG if it is whole. ojai: DOUBLE, as in"
              + " exports from HPE Data Fabric. Default: json")
  private InputOptions.Numbers numbers = InputOptions.Numbers.JSON;

  @Option(
      names = "--columns",
      paramLabel = "NAME[:TYPE],...",
      description =
          "The columns of CSV without a header, or types for those of a header. A type is Hive's,"
              + " such as int or decimal(9,2).")
  private CsvColumnList columns = CsvColumnList.NONE;

  @Option(
      names = "--header",
      negatable = true,
      description =
          "Whether CSV has a header, whose names --columns then replaces. Default: only a row with"
              + " the names of --columns is one.")
  private @Nullable Boolean header;

  @Option(
      names = "--delimiter",
      paramLabel = "TEXT",
      description = "Up to 16 characters, taken literally. Default: a comma, a semicolon or a tab.")
  private @Nullable String delimiter;

  @Option(
      names = "--decimal-mark",
      paramLabel = "point|comma",
      description = "How CSV spells a fraction. Default: as each file's numbers show.")
  private @Nullable DecimalMark decimalMark;

  @Option(
      names = "--timestamp-formats",
      paramLabel = "PATTERNS",
      description = "How the date and timestamp --columns are spelled, such as d/M/yyyy.")
  private String timeFormats = "";

  @SuppressWarnings("NullAway.Init") // Set by picocli.
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  /** The value of --id, if it was given. */
  public Optional<String> id() {
    return Optional.ofNullable(id);
  }

  public boolean generatesIds() {
    return generatesIds;
  }

  /** Where the files seem to hold their rows. Empty if --records has said where. */
  public Optional<RecordsPath> findEnvelope(List<InputFile> inputs, Configuration conf) {
    return records == null ? Envelopes.find(inputs, id, conf) : Optional.empty();
  }

  /** Checks the options against one another. The parameters are those of {@link InputOptions}. */
  public InputOptions validated(@Nullable String idField, boolean idIsOptional) {
    if (Boolean.FALSE.equals(header) && columns.names().isEmpty()) {
      throw new ParameterException(command.commandLine(), "--no-header needs --columns");
    }
    if (delimiter != null && !delimiter.matches("[^\"\r\n]{1,16}")) {
      throw new ParameterException(
          command.commandLine(),
          "--delimiter takes 1 to 16 characters, without a quote or a line break");
    }
    if (generatesIds && id != null) {
      throw new ParameterException(command.commandLine(), "Give either --id or --generate-ids");
    }
    Header first = header == null ? Header.DETECTED : header ? Header.PRESENT : Header.ABSENT;
    CsvOptions csv = new CsvOptions(columns, first, delimiter, decimalMark, timeFormats());
    return new InputOptions(idField, idIsOptional, generatesIds, records(), numbers, csv);
  }

  private @Nullable RecordsPath records() {
    try {
      return records == null ? null : RecordsPath.parse(records).orElse(null);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(
          command.commandLine(), "--records is not valid: " + e.getMessage(), e);
    }
  }

  private TimeFormats timeFormats() {
    try {
      return TimeFormats.PROPERTY.parse(timeFormats);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(
          command.commandLine(), "--timestamp-formats is not valid: " + e.getMessage(), e);
    }
  }
}
