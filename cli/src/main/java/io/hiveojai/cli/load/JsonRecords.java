package io.hiveojai.cli.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.document.DocumentSource;
import io.hiveojai.document.LimitException;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.json.MalformedRecordException;
import io.hiveojai.document.json.RecordParser;
import io.hiveojai.json.file.RecordSplitter;
import java.io.IOException;
import java.io.InputStream;

/**
 * Reads a JSON file in any layout that the JSON input format reads. To parse each record only once,
 * it acts as the splitter's probe: encoding a record also finds where it ends.
 */
final class JsonRecords implements RecordSplitter.Probe, DocumentSource<BadRecord> {
  private final RecordEncoder encoder;
  private RecordParser parser = new RecordParser();
  private byte[] text = {};
  private int start;
  private int end;
  private int linesBeforeFault;

  /** Whether {@link #end} is only an upper bound, which parsing moves to the record's end. */
  private boolean probing;

  JsonRecords(RecordEncoder encoder) {
    this.encoder = encoder;
  }

  void read(Input input, InputStream in, Receiver consumer, Rejects rejects) throws IOException {
    Lines lines = new Lines(in);
    // Only a plain file's size bounds the search for the end of a record that is too large.
    RecordSplitter records =
        input.bytes() >= 0 && input.compressionSuffix().isEmpty()
            ? new RecordSplitter(lines, 0, Long.MAX_VALUE)
            : RecordSplitter.ofDecompressed(lines);
    while (records.next(this)) {
      linesBeforeFault = 0;
      try {
        if (records.problem() != null) {
          throw new BadRecord(records.problem());
        }
        if (!records.wasProbed()) {
          encode(records.array(), records.index(), records.index() + records.length(), false);
        }
        // This lets the stream forget the line breaks before this record.
        lines.lineAt(records.offset());
        encoder.sendTo(consumer);
      } catch (BadRecord e) {
        String record = new String(records.array(), records.index(), records.length(), UTF_8);
        long line = lines.lineAt(records.offset()) + linesBeforeFault;
        rejects.add(input.name(), line, String.valueOf(e.getMessage()), record);
      }
    }
  }

  @Override
  public int endOfObject(byte[] json, int from, int limit) {
    try {
      encode(json, from, limit, true);
      return end;
    } catch (BadRecord reportedWhenParsedAgain) {
      return -1;
    }
  }

  private void encode(byte[] json, int from, int limit, boolean probe) throws BadRecord {
    text = json;
    start = from;
    end = limit;
    probing = probe;
    encoder.encodeJson(this);
  }

  @Override
  public void push(MapSink sink) throws BadRecord {
    try {
      if (probing) {
        end = parser.parseLeading(text, start, end, sink);
      } else {
        parser.parse(text, start, end - start, sink);
      }
    } catch (MalformedRecordException e) {
      linesBeforeFault = probing ? 0 : e.linesBefore();
      throw new BadRecord(e.getMessage());
    } catch (LimitException e) {
      // The parser has stopped inside the record, and cannot be used again.
      parser = new RecordParser();
      throw e;
    }
  }
}
