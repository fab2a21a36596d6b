package io.hiveojai.cli.reader;

import com.google.common.base.Throwables;
import io.hiveojai.cli.csv.CsvOptions;
import io.hiveojai.cli.csv.types.CsvTypeInference;
import io.hiveojai.cli.csv.types.TextColumnReport;
import io.hiveojai.cli.input.BadRecordHandler;
import io.hiveojai.cli.input.DocumentConsumer;
import io.hiveojai.cli.input.ImportException;
import io.hiveojai.cli.input.InputFile;
import io.hiveojai.cli.process.ProgressBar;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.json.codec.FileText;
import io.hiveojai.json.file.RecordsPath;
import io.hiveojai.store.DocumentTable;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** Reads the documents of one file after another, each as JSON or as CSV. */
public final class InputFileReader {
  private static final int HEAD_BYTES = 4096;

  /** Matches the first bytes of JSON, read as Latin-1, but not a CSV header like [id],[name]. */
  private static final Pattern JSON =
      Pattern.compile("(\\xEF\\xBB\\xBF)?\\s*(\\{|\\[\\s*([{\\]\\[]|$))");

  private final CsvOptions options;
  private final Configuration conf;
  private final RecordEncoder encoder;
  private final CsvTypeInference types;
  private final JsonInputReader json;
  private final CsvInputReader csv;
  private final AtomicLong bytesRead = new AtomicLong();
  private final boolean hasRecords;
  private boolean sawCsv;

  /** The table, if there is one yet, gives the type of the ids and those of CSV columns. */
  public InputFileReader(
      InputOptions options,
      Optional<DocumentTable> table,
      Configuration conf,
      Consumer<String> notes)
      throws IOException {
    this.options = options.csv();
    this.conf = conf;
    encoder = new RecordEncoder(options, table.map(DocumentTable::idType).orElse(null));
    json = new JsonInputReader(encoder, options.records());
    hasRecords = options.records() != null;
    Map<String, Shape> tableFields = table.isPresent() ? table.get().fields() : Map.of();
    types = new CsvTypeInference(options.csv().columns().types(), tableFields, encoder::isId);
    csv = new CsvInputReader(options.csv(), encoder, types, notes);
  }

  public void read(InputFile input, DocumentConsumer consumer, BadRecordHandler rejects)
      throws IOException {
    encoder.addFields(new FolderFields(input.partition()));
    try {
      FileText file = input.openText(conf, bytesRead::addAndGet);
      try (BufferedInputStream text = file.text) {
        if (hasRecords || isJson(input, text)) {
          json.read(input, file, consumer, rejects);
        } else {
          sawCsv = true;
          csv.read(input.name(), text, consumer, rejects);
        }
      }
    } catch (ImportException e) {
      throw e;
    } catch (IOException | UncheckedIOException e) {
      // A plain IOException is our own, and already says what its cause means.
      Throwable cause =
          Throwables.getCausalChain(e).stream()
              .filter(link -> link.getClass() == IOException.class && link.getMessage() != null)
              .findFirst()
              .orElse(Throwables.getRootCause(e));
      String reason = Objects.toString(cause.getMessage(), cause.toString());
      throw new IOException("Cannot read " + input.name() + ": " + reason, e);
    }
  }

  /** Shows how much of these files has been read, by their size before any decompression. */
  public ProgressBar showProgress(List<InputFile> inputs) {
    boolean known = inputs.stream().allMatch(input -> input.bytes() >= 0);
    long total = known ? inputs.stream().mapToLong(InputFile::bytes).sum() >> 20 : -1;
    return new ProgressBar("Reading", () -> bytesRead.get() >> 20, total, "MB");
  }

  /** Has the message of each bad JSON record suggest that the rows are at this path. */
  public void suggest(RecordsPath rows) {
    json.suggest(rows);
  }

  /** Whether a record gets an id even if it has no field of the name {@link #idField}. */
  public boolean addsIds() {
    return encoder.addsIds();
  }

  public boolean sawCsv() {
    return sawCsv;
  }

  /** The name of the records' id, in any letter case. Empty if they have none. */
  public Optional<String> idField() {
    return Optional.ofNullable(encoder.idField());
  }

  public TextColumnReport textColumns() {
    return types.textColumns;
  }

  private boolean isJson(InputFile input, BufferedInputStream text) throws IOException {
    String name = FieldNames.fold(input.baseName());
    if (name.matches(".*\\.(json|jsonl|ndjson)")) {
      return true;
    }
    if (name.matches(".*\\.[ct]sv")
        || options.delimiter() != null
        || !options.columns().names().isEmpty()) {
      return false;
    }
    text.mark(HEAD_BYTES);
    String head = new String(text.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
    text.reset();
    return JSON.matcher(head).lookingAt();
  }
}
