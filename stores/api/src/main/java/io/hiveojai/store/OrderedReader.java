package io.hiveojai.store;

import io.hiveojai.document.MapSink;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.read.DocumentCursor;
import io.hiveojai.store.read.DocumentReader;
import io.hiveojai.store.read.Split;
import java.io.IOException;
import java.util.AbstractMap.SimpleEntry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/** Reads a version's documents in id order, across all of its splits. */
public final class OrderedReader implements DocumentCursor {
  private final List<DocumentReader> readers = new ArrayList<>();
  private final PriorityQueue<Map.Entry<byte[], DocumentReader>> waiting =
      new PriorityQueue<>((a, b) -> IdRange.compare(a.getKey(), b.getKey()));
  private final Deque<DocumentReader> toAdvance = new ArrayDeque<>();

  /** The projection should have the id. */
  public OrderedReader(DocumentTable table, long version, Filter filter, Projection projection)
      throws IOException {
    for (Split split : table.planSplits(version, filter, Long.MAX_VALUE)) {
      readers.add(table.read(split, projection));
    }
    toAdvance.addAll(readers);
  }

  @Override
  public boolean next() throws IOException {
    if (readers.size() == 1) {
      return readers.get(0).next();
    }
    for (DocumentReader reader; (reader = toAdvance.poll()) != null; ) {
      if (reader.next()) {
        waiting.add(new SimpleEntry<>(reader.id(), reader));
      }
    }
    return !waiting.isEmpty() && toAdvance.add(waiting.remove().getValue());
  }

  @Override
  public byte[] id() throws IOException {
    return toAdvance.element().id();
  }

  @Override
  public void push(MapSink sink) {
    toAdvance.element().push(sink);
  }

  @Override
  public void close() throws IOException {
    for (DocumentReader reader : readers) {
      reader.close();
    }
  }
}
