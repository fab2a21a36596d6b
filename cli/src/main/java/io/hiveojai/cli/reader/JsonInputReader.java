package io.hiveojai.cli.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.cli.input.BadRecordException;
import io.hiveojai.cli.input.BadRecordHandler;
import io.hiveojai.cli.input.DocumentConsumer;
import io.hiveojai.cli.input.InputFile;
import io.hiveojai.document.DocumentSource;
import io.hiveojai.document.LimitException;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.json.MalformedRecordException;
import io.hiveojai.document.json.RecordParser;
import io.hiveojai.json.codec.FileText;
import io.hiveojai.json.file.RecordSplitter;
import io.hiveojai.json.file.RecordsPath;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a JSON file in any layout that the JSON input format reads. To parse each record only once,
 * it acts as the splitter's probe: encoding a record also finds where it ends.
 */
final class JsonInputReader implements RecordSplitter.Probe, DocumentSource<BadRecordException> {
  private final RecordEncoder encoder;
  private final @Nullable RecordsPath path;
  private String hint = "";
  private RecordParser parser = new RecordParser();
  private byte[] text = {};
  private int start;
  private int end;
  private int linesBeforeFault;

  /** Whether {@link #end} is only an upper bound, which parsing moves to the record's end. */
  private boolean probing;

  JsonInputReader(RecordEncoder encoder, @Nullable RecordsPath path) {
    this.encoder = encoder;
    this.path = path;
  }

  void suggest(RecordsPath rows) {
    hint = ". If the rows are inside it, give " + Envelopes.optionFor(rows);
  }

  void read(InputFile input, FileText in, DocumentConsumer consumer, BadRecordHandler rejects)
      throws IOException {
    LineCountingStream lines = new LineCountingStream(in.text);
    // Only a plain file's size bounds the search for the end of a record that is too large.
    RecordSplitter records =
        input.bytes() >= 0 && !in.isCompressed
            ? RecordSplitter.of(lines, 0, Long.MAX_VALUE, path)
            : RecordSplitter.ofDecompressed(lines, path);
    for (long lastLine = 0; records.next(this); ) {
      // This also lets the stream forget the line breaks before this record.
      long line = lines.lineAt(records.offset());
      boolean sharesLine = line == lastLine;
      lastLine = line;
      linesBeforeFault = 0;
      try {
        if (records.problem() != null) {
          throw new BadRecordException(records.problem());
        }
        if (!records.wasProbed()) {
          encode(records.array(), records.index(), records.index() + records.length(), false);
        }
        encoder.sendTo(consumer);
      } catch (BadRecordException e) {
        String record = new String(records.array(), records.index(), records.length(), UTF_8);
        String place = sharesLine ? "at byte " + records.offset() + ", " : "";
        rejects.add(input.name(), line + linesBeforeFault, place + e.getMessage() + hint, record);
      }
    }
  }

  @Override
  public int endOfObject(byte[] json, int from, int limit) {
    try {
      encode(json, from, limit, true);
      return end;
    } catch (BadRecordException reportedWhenParsedAgain) {
      return -1;
    }
  }

  private void encode(byte[] json, int from, int limit, boolean probe) throws BadRecordException {
    text = json;
    start = from;
    end = limit;
    probing = probe;
    encoder.encodeJson(this);
  }

  @Override
  public void push(MapSink sink) throws BadRecordException {
    try {
      if (probing) {
        end = parser.parseLeading(text, start, end, sink);
      } else {
        parser.parse(text, start, end - start, sink);
      }
    } catch (MalformedRecordException e) {
      linesBeforeFault = probing ? 0 : e.linesBefore();
      throw new BadRecordException(e.getMessage());
    } catch (LimitException e) {
      // The parser has stopped inside the record, and cannot be used again.
      parser = new RecordParser();
      throw e;
    }
  }
}
