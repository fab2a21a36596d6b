package io.hiveojai.cli.output;

import io.hiveojai.cli.process.StandardStreams;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.ValueSink;
import io.hiveojai.document.json.JsonWriter;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.AsOf;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.OrderedReader;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Prints documents as JSON lines, and holds the options that export and get share. */
public final class DocumentPrinter {
  @Option(
      names = "--plain",
      description = "Leave out OJAI's type tags. An import then gives other types.")
  private boolean plain;

  @Option(
      names = "--as-of",
      paramLabel = "VERSION",
      description = "Read an earlier version, by its number or a time.")
  private @Nullable AsOf past;

  private final AtomicLong printed = new AtomicLong();
  private final ImportableWriter tagged = new ImportableWriter(DocumentPrinter::printLine);

  /** Prints the documents in id order, and returns how many there were. */
  public long print(DocumentTable table, IdSet ids) throws IOException {
    ValueSink out = plain ? new JsonWriter(DocumentPrinter::printLine) : tagged;
    long version =
        past == null ? table.versionToRead() : past.versionIn(table, ZoneId.systemDefault());
    try (OrderedReader documents =
        new OrderedReader(table, version, Filter.of(ids), Projection.ALL)) {
      for (; documents.next(); printed.incrementAndGet()) {
        documents.push(out.putMap());
      }
    }
    StandardStreams.BYTES.flush();
    return printed.get();
  }

  /** Fails if import could not restore a line that has been printed with its tags. */
  public void requireImportable() throws IOException {
    tagged.requireImportable();
  }

  /** May be called from any thread. */
  public long printed() {
    return printed.get();
  }

  private static void printLine(ByteBuilder line) {
    try {
      line.write('\n');
      StandardStreams.BYTES.write(line.array(), 0, line.length());
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write the output: " + e.getMessage(), e);
    }
  }
}
