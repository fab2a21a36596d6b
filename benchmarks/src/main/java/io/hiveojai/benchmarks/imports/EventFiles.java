package io.hiveojai.benchmarks.imports;

import io.hiveojai.benchmarks.data.JsonLines;
import io.hiveojai.benchmarks.data.ServiceEvents;
import io.hiveojai.benchmarks.tables.Columns;
import io.hiveojai.benchmarks.tables.Options;
import io.hiveojai.benchmarks.tables.OrcRows;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.fs.FileUtil;

/**
 * The same events as JSON and as ORC. The ORC comes straight from the generator, so its answers owe
 * nothing to the code that they check.
 */
final class EventFiles {
  static final Columns COLUMNS = new Columns(ServiceEvents.COLUMNS);

  private static final int EVENTS_PER_FILE = 1_000_000;
  private static final int SAMPLE_EVENTS = 10_000;
  private static final int GZIP_SAMPLE_BYTES = 32 << 20;

  private final Path folder;
  private final int count;

  EventFiles(Options options) {
    folder = options.sourceFolder();
    count = options.rows();
  }

  Path json() {
    return folder.resolve("json");
  }

  Path orc() {
    return folder.resolve("orc");
  }

  /** A few events as ORC, to warm Hive up. */
  Path sample() {
    return folder.resolve("sample");
  }

  /** Scaled up from a sample, which is enough because gzip looks back only 32 KB. */
  double gzipBytes() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    byte[] sample;
    try (InputStream in = Files.newInputStream(json().resolve("0.jsonl"));
        OutputStream gzip = new GZIPOutputStream(packed)) {
      sample = in.readNBytes(GZIP_SAMPLE_BYTES);
      gzip.write(sample);
    }
    return (double) FileUtil.getDU(json().toFile()) * packed.size() / sample.length;
  }

  void write() {
    OrcRows.write(sample().resolve("0.orc"), COLUMNS, events(0, SAMPLE_EVENTS));
    IntStream.rangeClosed(0, (count - 1) / EVENTS_PER_FILE).parallel().forEach(this::write);
  }

  private void write(int file) {
    int first = file * EVENTS_PER_FILE;
    Stream<?> events = events(first, Math.min(first + EVENTS_PER_FILE, count));
    try (JsonLines lines = new JsonLines(json().resolve(file + ".jsonl"))) {
      OrcRows.write(orc().resolve(file + ".orc"), COLUMNS, events.map(lines::append));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write events to " + json(), e);
    }
  }

  private static Stream<?> events(int first, int end) {
    return IntStream.range(first, end).mapToObj(ServiceEvents::event);
  }
}
