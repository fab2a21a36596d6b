package io.hiveojai.cli.output;

import io.hiveojai.document.ArraySink;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.ForwardingSink;
import io.hiveojai.document.LimitException;
import io.hiveojai.document.Limits;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.document.binary.DocumentEncoder;
import io.hiveojai.document.json.JsonWriter;
import io.hiveojai.document.json.MalformedRecordException;
import io.hiveojai.document.json.RecordParser;
import io.hiveojai.document.json.TaggedWriter;
import io.hiveojai.document.text.Excerpt;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes documents as tagged JSON, and notices any that import could not restore. Tags, escapes and
 * Base64 can take a document's text past the limits that the document itself is within. Only a
 * document that comes near a limit is parsed to find out.
 */
final class ImportableWriter extends ForwardingSink implements ArraySink, MapSink {
  /** A type tag can wrap each map in another, which doubles the depth of the text. */
  private static final int SAFE_DEPTH = Limits.NESTING / 2 - 1;

  /** The parser takes a tag with a longer number for an ordinary object. */
  private static final int LONGEST_NUMBER = 1000;

  private final TaggedWriter json;
  private final LineCheck check;
  private int depth;

  ImportableWriter(Consumer<ByteBuilder> lines) {
    this(new LineCheck(), lines);
  }

  private ImportableWriter(LineCheck check, Consumer<ByteBuilder> lines) {
    this(check, new TaggedWriter(new JsonWriter(check.andThen(lines))));
  }

  private ImportableWriter(LineCheck check, TaggedWriter json) {
    super(json);
    this.json = json;
    this.check = check;
  }

  void requireImportable() throws IOException {
    if (check.first != null) {
      throw new IOException(
          String.format(
              "Cannot export every document within the limits of a JSON record. The output is"
                  + " complete, but import cannot restore %s of its lines. The first is %s.",
              check.refused, check.first));
    }
  }

  @Override
  public void putDecimal(BigDecimal value) {
    if (value.precision() > LONGEST_NUMBER / 2 && value.toString().length() > LONGEST_NUMBER) {
      check.problem = "it has a decimal of more than " + LONGEST_NUMBER + " characters";
    }
    json.putDecimal(value);
  }

  @Override
  public ArraySink putArray() {
    check.nearLimit |= ++depth > SAFE_DEPTH;
    json.putArray();
    return this;
  }

  @Override
  public MapSink putMap() {
    check.nearLimit |= ++depth > SAFE_DEPTH;
    json.putMap();
    return this;
  }

  @Override
  public ValueSink element() {
    json.element();
    return this;
  }

  @Override
  public ValueSink field(String name) {
    json.field(name);
    return this;
  }

  @Override
  public ValueSink field(byte[] name, int offset, int length) {
    json.field(name, offset, length);
    return this;
  }

  @Override
  public void end() {
    depth--;
    json.end();
  }

  private static final class LineCheck implements Consumer<ByteBuilder> {
    private boolean nearLimit;
    private @Nullable String problem;
    private long lines;
    private long refused;
    private @Nullable String first;

    @Override
    public void accept(ByteBuilder line) {
      lines++;
      if (nearLimit || line.length() > Limits.DOCUMENT_BYTES) {
        nearLimit = false;
        try {
          new RecordParser().parse(line.array(), 0, line.length(), new DocumentEncoder().begin());
        } catch (MalformedRecordException | LimitException e) {
          problem = e.getMessage();
        }
      }
      if (problem != null && refused++ == 0) {
        first =
            "line " + lines + ", " + Excerpt.of(line.array(), 0, line.length()) + ": " + problem;
      }
      problem = null;
    }
  }
}
