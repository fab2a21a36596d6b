package io.hiveojai.benchmarks.data;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Writes documents as JSON in UTF-8, one on each line. */
public final class JsonLines implements Closeable {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .registerModule(
              new SimpleModule().addSerializer(Instant.class, ToStringSerializer.instance));

  private final Writer out;

  public JsonLines(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    out = Files.newBufferedWriter(file);
  }

  /** Writes the documents with the numbers from 0 to just below the count. */
  public static void write(Path file, int count, IntFunction<?> document) throws IOException {
    try (JsonLines lines = new JsonLines(file)) {
      IntStream.range(0, count).mapToObj(document).forEach(lines::append);
    }
  }

  public static String text(Object value) {
    try {
      return JSON.writeValueAsString(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the document, so that a stream can pass it on. */
  public Object append(Object document) {
    try {
      out.append(text(document)).append('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return document;
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
