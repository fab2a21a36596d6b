package io.hiveojai.cli.csv;

import io.hiveojai.cli.process.TemporaryDataFile;
import io.hiveojai.document.ByteBuilder;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The data rows of one file, with a way to look ahead. The file is read only once, as it may be
 * standard input: a sample waits in memory, and any rows beyond it in a temporary file.
 */
public final class CsvRowBuffer implements Closeable {
  public static final int SAMPLE_ROWS = 10_000;
  private static final int SAMPLE_BYTES = 16 << 20;

  private final Iterator<CsvRow> unread;
  private final Deque<CsvRow> held = new ArrayDeque<>();
  private final ByteBuilder buffer = new ByteBuilder();
  private @Nullable TemporaryDataFile spill;
  private @Nullable DataInputStream spilled;
  private long spilledRows;

  public CsvRowBuffer(Iterator<CsvRow> unread) {
    this.unread = unread;
  }

  /** The first rows, which {@link #next} will still give. */
  public List<CsvRow> sample() {
    for (long bytes = 0; held.size() < SAMPLE_ROWS && bytes < SAMPLE_BYTES && unread.hasNext(); ) {
      held.add(unread.next().copy());
      bytes += held.getLast().text.length() + (long) Integer.BYTES * held.getLast().size();
    }
    return new ArrayList<>(held);
  }

  /** Passes all unread rows to the observer, and keeps them for {@link #next}. Call it once. */
  public void lookAhead(Consumer<CsvRow> observer) throws IOException {
    if (unread.hasNext()) {
      TemporaryDataFile file = new TemporaryDataFile();
      spill = file;
      for (; unread.hasNext(); spilledRows++) {
        CsvRow row = unread.next();
        observer.accept(row);
        row.writeTo(file.out);
      }
      spilled = file.read();
    }
  }

  /** Makes this the next row. */
  public void putBack(CsvRow row) {
    held.addFirst(row.copy());
  }

  /** After this call, the previous row is no longer valid. */
  public boolean hasNext() {
    return !held.isEmpty() || spilledRows > 0 || unread.hasNext();
  }

  public CsvRow next() throws IOException {
    if (!held.isEmpty()) {
      return held.remove();
    }
    if (spilled == null) {
      return unread.next();
    }
    spilledRows--;
    return CsvRow.readFrom(spilled, buffer);
  }

  @Override
  public void close() throws IOException {
    if (spill != null) {
      spill.close();
    }
  }
}
