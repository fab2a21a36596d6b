package io.hiveojai.cli.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.LimitException;
import io.hiveojai.document.Limits;
import io.hiveojai.document.text.Ascii;
import io.hiveojai.document.text.Excerpt;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;

/** The cells of one row, as UTF-8. */
public final class CsvRow {
  /** Replaces bytes that are not UTF-8. It is half a surrogate pair, so no valid text has it. */
  public static final String NOT_TEXT = "\uD800";

  public final long line;
  public final ByteBuilder text;
  public final boolean isText;
  private final int[] ends;

  private CsvRow(long line, ByteBuilder text, int[] ends, boolean isText) {
    this.line = line;
    this.text = text;
    this.ends = ends;
    this.isText = isText;
  }

  /** Each row is valid until the next is read. */
  public static CsvReader<CsvRow> readerOf(Reader in, String delimiter, boolean padded) {
    CsvReader.CsvReaderBuilder builder =
        CsvReader.builder()
            .fieldSeparator(delimiter)
            .trimWhitespacesAroundQuotes(padded)
            .allowUnclosedQuote(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .maxBufferSize(Limits.DOCUMENT_BYTES);
    return builder.build(new Collector(padded), in);
  }

  public CsvRow copy() {
    return new CsvRow(line, ByteBuilder.of(text.toArray()), ends, isText);
  }

  void writeTo(DataOutputStream out) throws IOException {
    ByteBuffer head = ByteBuffer.allocate(Long.BYTES + 1 + Integer.BYTES * ends.length);
    head.putLong(line).put((byte) (isText ? 1 : 0)).asIntBuffer().put(ends);
    out.writeInt(ends.length);
    out.write(head.array());
    out.write(text.array(), 0, text.length());
  }

  /** The row is valid until the buffer is used again. */
  static CsvRow readFrom(DataInputStream in, ByteBuilder buffer) throws IOException {
    int[] ends = new int[in.readInt()];
    ByteBuffer head =
        ByteBuffer.wrap(IOUtils.readFully(in, Long.BYTES + 1 + Integer.BYTES * ends.length));
    long line = head.getLong();
    boolean isText = head.get() == 1;
    head.asIntBuffer().get(ends);
    byte[] text = IOUtils.readFully(in, ends[ends.length - 1]);
    buffer.clear();
    buffer.write(text, 0, text.length);
    return new CsvRow(line, buffer, ends, isText);
  }

  public int size() {
    return ends.length;
  }

  public int start(int cell) {
    return cell == 0 ? 0 : ends[cell - 1];
  }

  public int length(int cell) {
    return ends[cell] - start(cell);
  }

  public List<String> cells() {
    return IntStream.range(0, size()).mapToObj(this::cell).toList();
  }

  public String cell(int cell) {
    return new String(text.array(), start(cell), length(cell), UTF_8);
  }

  /** Whether it has this many cells, not counting extra empty ones at its end. */
  public boolean hasWidth(int columns) {
    return size() == columns || (size() > columns && start(columns) == text.length());
  }

  /** Describes a cell for a message, as in {@code line 3 has "x"}. */
  public String show(int cell) {
    return "line " + line + " has " + Excerpt.quoted(text.array(), start(cell), length(cell));
  }

  public boolean isBlank() {
    for (int i = 0; i < text.length(); i++) {
      if (!Ascii.isBlank(text.array()[i])) {
        return false;
      }
    }
    return true;
  }

  /** The row as a line of CSV, for the reject file. Its quoting may differ from the input's. */
  public String toCsv(String delimiter) {
    return cells().stream()
        .map(
            cell ->
                cell.contains(delimiter) || cell.matches("(?s).*[\"\r\n].*")
                    ? '"' + cell.replace("\"", "\"\"") + '"'
                    : cell)
        .collect(Collectors.joining(delimiter));
  }

  private static final class Collector extends AbstractBaseCsvCallbackHandler<CsvRow> {
    private final ByteBuilder text = new ByteBuilder();
    private final boolean padded;
    private int[] ends = new int[16];
    private boolean isText;

    Collector(boolean padded) {
      this.padded = padded;
    }

    @Override
    protected void handleBegin(long line) {
      text.clear();
      isText = true;
      ends[0] = 0;
    }

    @Override
    protected void handleField(int cell, char[] chars, int offset, int length, boolean quoted) {
      int skipped = padded && !quoted && cell > 0 && length > 0 && chars[offset] == ' ' ? 1 : 0;
      try {
        text.writeUtf8(chars, offset + skipped, length - skipped);
      } catch (UncheckedIOException notUnicode) {
        isText = false;
        text.writeUtf8(new String(new String(chars, offset, length).getBytes(UTF_8), UTF_8));
      }
      if (text.length() + cell > Limits.DOCUMENT_BYTES) {
        throw LimitException.tooLarge();
      }
      ends = cell < ends.length ? ends : Arrays.copyOf(ends, 2 * cell);
      ends[cell] = text.length();
    }

    @Override
    protected CsvRow buildRecord() {
      return new CsvRow(
          getStartingLineNumber(), text, Arrays.copyOf(ends, getFieldCount()), isText);
    }
  }
}
