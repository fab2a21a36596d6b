package io.hiveojai.cli.input;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lists bad records as JSON lines. The file is made by the first of them. */
public final class RejectFile implements BadRecordHandler, Closeable {
  private final Path path;
  private @Nullable JsonGenerator json;
  private long count;
  private String first = "";

  public RejectFile(Path path) {
    this.path = path;
  }

  @Override
  public void add(String file, long line, String cause, String record) throws IOException {
    if (json == null) {
      try {
        Files.createDirectories(Objects.requireNonNull(path.toAbsolutePath().getParent()));
        JsonFactory factory = new JsonFactory().setRootValueSeparator(null);
        json = factory.createGenerator(Files.newOutputStream(path));
      } catch (IOException e) {
        throw new ImportException("Cannot write the reject file " + path + ": " + e, e);
      }
    }
    json.writeStartObject();
    json.writeStringField("file", file);
    json.writeNumberField("line", line);
    json.writeStringField("cause", cause);
    json.writeStringField("record", record);
    json.writeEndObject();
    json.writeRaw('\n');
    if (count++ == 0) {
      first = file + ", line " + line + ": " + cause;
    }
  }

  public long count() {
    return count;
  }

  /** The place of the first bad record, and its cause. */
  public String first() {
    return first;
  }

  public Path path() {
    return path;
  }

  @Override
  public void close() throws IOException {
    if (json != null) {
      json.close();
    }
  }
}
