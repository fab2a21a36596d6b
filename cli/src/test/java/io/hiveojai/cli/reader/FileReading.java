package io.hiveojai.cli.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.cli.csv.CsvColumnList;
import io.hiveojai.cli.csv.CsvOptions;
import io.hiveojai.cli.csv.DecimalMark;
import io.hiveojai.cli.input.BadRecordHandler;
import io.hiveojai.cli.input.InputFile;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.json.JsonWriter;
import io.hiveojai.document.json.TaggedWriter;
import io.hiveojai.json.file.RecordsPath;
import io.hiveojai.mapping.table.TimeFormats;
import io.hiveojai.store.DocumentTable;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;

/** Reads files as import does, with the options that a test has set. */
public abstract class FileReading {
  protected static final Configuration CONF = new Configuration();

  protected final List<String> rejected = new ArrayList<>();

  /** What the last file gave the user to read. */
  protected final List<String> notes = new ArrayList<>();

  protected @Nullable String id = "_id";
  protected boolean idIsOptional;
  boolean generatesIds;
  @Nullable RecordsPath records;
  InputOptions.Numbers numbers = InputOptions.Numbers.JSON;
  protected String columns = "";
  CsvOptions.Header header = CsvOptions.Header.DETECTED;
  @Nullable String delimiter;
  protected @Nullable DecimalMark decimalMark;
  protected String timeFormats = "";
  protected Optional<DocumentTable> table = Optional.empty();

  protected InputFileReader newReader() throws IOException {
    CsvColumnList list = columns.isEmpty() ? CsvColumnList.NONE : CsvColumnList.parse(columns);
    CsvOptions csv =
        new CsvOptions(
            list, header, delimiter, decimalMark, TimeFormats.PROPERTY.parse(timeFormats));
    notes.clear();
    return new InputFileReader(
        new InputOptions(id, idIsOptional, generatesIds, records, numbers, csv),
        table,
        CONF,
        notes::add);
  }

  /** An input that can be opened only once, as standard input can. */
  protected static InputFile input(String name, byte[] contents) {
    ByteArrayInputStream stream = new ByteArrayInputStream(contents);
    return new InputFile(name, contents.length, () -> stream);
  }

  protected String read(String text) throws IOException {
    return read("f", text.getBytes(UTF_8));
  }

  protected String read(String name, byte[] contents) throws IOException {
    return read(
        input(name, contents),
        (file, line, cause, record) -> rejected.add(line + ": " + cause + ": " + record));
  }

  /** Each document's id and tagged fields, with single quotes. */
  String read(InputFile input, BadRecordHandler rejects) throws IOException {
    StringJoiner documents = new StringJoiner(" ");
    TaggedWriter json =
        new TaggedWriter(
            new JsonWriter(
                line -> documents.add(new String(line.toArray(), UTF_8).replace('"', '\''))));
    InputFileReader reader = newReader();
    reader.read(
        input,
        (type, key, fields) -> {
          documents.add(new String(key.toArray(), UTF_8));
          new DocumentDecoder().pushFields(fields.array(), 0, fields.length(), json.putMap());
          json.end();
        },
        rejects);
    notes.addAll(reader.textColumns().report());
    return documents.toString();
  }

  protected static byte[] compress(String suffix, String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        new CompressionCodecFactory(CONF)
            .getCodec(new Path("/f" + suffix))
            .createOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
