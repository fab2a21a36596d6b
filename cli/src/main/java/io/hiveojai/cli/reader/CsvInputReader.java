package io.hiveojai.cli.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterators;
import de.siegmar.fastcsv.reader.CsvParseException;
import io.hiveojai.cli.csv.CsvLayout;
import io.hiveojai.cli.csv.CsvOptions;
import io.hiveojai.cli.csv.CsvRow;
import io.hiveojai.cli.csv.CsvRowBuffer;
import io.hiveojai.cli.csv.RepeatedHeaderMatcher;
import io.hiveojai.cli.csv.types.CsvColumnConverter;
import io.hiveojai.cli.csv.types.CsvRowConverter;
import io.hiveojai.cli.csv.types.CsvTypeInference;
import io.hiveojai.cli.input.BadRecordException;
import io.hiveojai.cli.input.BadRecordHandler;
import io.hiveojai.cli.input.DocumentConsumer;
import io.hiveojai.document.LimitException;
import io.hiveojai.document.text.Excerpt;
import io.hiveojai.function.IOBiConsumer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** Reads a CSV file: detects its layout, infers its types from a sample, and converts its rows. */
final class CsvInputReader {
  private static final int HEAD_CHARS = 1 << 20;

  private final CsvOptions options;
  private final RecordEncoder encoder;
  private final CsvTypeInference types;
  private final Consumer<String> notes;

  CsvInputReader(
      CsvOptions options, RecordEncoder encoder, CsvTypeInference types, Consumer<String> notes) {
    this.options = options;
    this.encoder = encoder;
    this.types = types;
    this.notes = notes;
  }

  void read(String file, InputStream in, DocumentConsumer consumer, BadRecordHandler rejects)
      throws IOException {
    CharsetDecoder utf8 =
        UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).replaceWith(CsvRow.NOT_TEXT);
    BufferedReader text = new BufferedReader(new InputStreamReader(in, utf8));
    long line = 1;
    try {
      CsvLayout layout = CsvLayout.of(peek(text), options);
      CsvRow header = layout.header();
      line = header == null ? 1 : header.line;
      List<String> names =
          header == null || layout.renamed() ? options.columns().names() : namesIn(header);
      CsvRowConverter columns =
          new CsvRowConverter(
              file, names, encoder.idAmong(names), layout.delimiter(), options, types);
      try (CsvRowBuffer rows = new CsvRowBuffer(dataRows(file, text, layout, names))) {
        List<CsvRow> sample = rows.sample();
        sample.stream().skip(1).forEach(columns::observe);
        if (!sample.isEmpty()) {
          CsvRow first = sample.get(0);
          if (header == null && options.header() == CsvOptions.Header.DETECTED) {
            line = first.line;
            requireData(file, first, columns);
          }
          columns.observe(first);
        }
        columns.chooseTypes(rows);
        consumer.expect(columns.fields);
        IOBiConsumer<CsvRow, String> reject =
            (row, cause) -> rejects.add(file, row.line, cause, row.toCsv(layout.delimiter()));
        convert(file, rows, columns, consumer, reject);
      }
      columns
          .surprisingAssumption()
          .ifPresent(how -> notes.accept("In " + file + ", " + how + "."));
    } catch (BadRecordException e) {
      BadRecordHandler.FAIL.add(file, line, String.valueOf(e.getMessage()), "");
    } catch (CsvParseException e) {
      // After a stray quote nothing tells where the next row starts, so the row cannot be skipped.
      failOnSyntax(file, e);
    }
  }

  /** The rows below the header, without empty ones and repeats of the header. */
  private Iterator<CsvRow> dataRows(
      String file, Reader text, CsvLayout layout, List<String> names) {
    CsvRow header = layout.header();
    long headerLine = header == null ? 0 : header.line;
    RepeatedHeaderMatcher repeats =
        new RepeatedHeaderMatcher(header == null ? names : header.cells());
    return Iterators.filter(
        CsvRow.readerOf(text, layout.delimiter(), layout.padded()).iterator(),
        row -> {
          if (row.isBlank()) {
            return false;
          }
          if (row.line < headerLine) {
            notes.accept(
                "Took line " + row.line + " of " + file + " for a title above the header.");
          }
          return row.line > headerLine && !repeats.matches(row);
        });
  }

  /** Keeps a header whose names are not those of --columns from becoming a document. */
  private void requireData(String file, CsvRow first, CsvRowConverter columns)
      throws BadRecordException {
    if (columns.looksLikeHeader(first)) {
      throw new BadRecordException("it looks like a header. " + CsvLayout.HEADER_REMEDY);
    }
    String cells = String.join(", ", first.cells());
    if (cells.chars().noneMatch(Character::isDigit)) {
      notes.accept(
          String.format(
              "Took line %s of %s for data: %s. If it is a header, give --header.",
              first.line, file, Excerpt.of(cells)));
    }
  }

  private void convert(
      String file,
      CsvRowBuffer rows,
      CsvRowConverter columns,
      DocumentConsumer consumer,
      IOBiConsumer<CsvRow, String> reject)
      throws IOException {
    boolean notedTotal = false;
    while (rows.hasNext()) {
      CsvRow next = rows.next();
      boolean labelled = columns.hasTotalLabel(next);
      CsvRow row = labelled ? next.copy() : next;
      String summed = labelled && !rows.hasNext() ? columns.summedIn(row) : null;
      if (summed != null) {
        notes.accept(
            String.format(
                "Left out line %s of %s, a row of totals: its %s is the sum of those above.",
                row.line, file, summed));
        return;
      }
      try {
        requireText(row);
        encoder.encodeTyped(document -> columns.push(row, document));
        encoder.sendTo(consumer);
        if (labelled && !notedTotal) {
          notedTotal = true;
          notes.accept(
              "Took line " + row.line + " of " + file + " for data, though it may hold totals.");
        }
      } catch (BadRecordException e) {
        reject.accept(row, String.valueOf(e.getMessage()));
      } catch (CsvColumnConverter.NeedsWholeFile e) {
        columns.observe(row);
        rows.putBack(row);
        columns.observeRest(rows);
      }
    }
  }

  /** FastCSV has one exception for all errors, so only its text tells the line and the kind. */
  private static void failOnSyntax(String file, CsvParseException failure) throws IOException {
    Matcher line = Pattern.compile("line (\\d+)").matcher(failure.toString());
    String cause = String.valueOf(Throwables.getRootCause(failure).getMessage());
    if (cause.contains("buffer size")) {
      cause = LimitException.tooLarge().getMessage() + ", or has a quote that is not closed";
    } else if (cause.contains("quote")) {
      cause = "a quoted cell does not end at a delimiter. Within quotes, write a quote twice";
    }
    BadRecordHandler.FAIL.add(file, line.find() ? Long.parseLong(line.group(1)) : 1, cause, "");
  }

  /** Returns the start of the text without consuming it. Only a byte-order mark is consumed. */
  private static String peek(BufferedReader text) throws IOException {
    text.mark(1);
    if (text.read() != '\uFEFF') {
      text.reset();
    }
    text.mark(HEAD_CHARS);
    char[] head = new char[HEAD_CHARS];
    int length = IOUtils.read(text, head);
    text.reset();
    return new String(head, 0, length);
  }

  private List<String> namesIn(CsvRow header) throws BadRecordException {
    requireText(header);
    List<String> names = new ArrayList<>();
    for (String cell : header.cells()) {
      // Hive's name for a column that has none.
      String own = cell.isBlank() ? "_c" + names.size() : cell.strip();
      List<String> given = options.columns().names();
      String name =
          given.contains(own)
              ? own
              : given.stream().filter(own::equalsIgnoreCase).findFirst().orElse(own);
      if (names.contains(name)) {
        throw new BadRecordException(
            "the header has the column " + Excerpt.quoted(name) + " twice");
      }
      names.add(name);
    }
    return names;
  }

  private static void requireText(CsvRow row) throws BadRecordException {
    if (!row.isText) {
      throw new BadRecordException("it is not UTF-8 text. Save the file as UTF-8");
    }
  }
}
