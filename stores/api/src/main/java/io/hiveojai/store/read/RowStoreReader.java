package io.hiveojai.store.read;

import io.hiveojai.document.MapSink;
import io.hiveojai.document.projection.ProjectingSink;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.vector.BatchSlice;
import io.hiveojai.document.vector.DocumentVectors;
import io.hiveojai.document.vector.ObjectVector;
import io.hiveojai.store.io.BackgroundTask;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The base of the readers of stores that keep whole documents and no columns, such as HBase.
 *
 * @param <T> a document as the store's client returns it
 */
public abstract class RowStoreReader<T> implements DocumentReader {
  private static final int BATCH_BYTES = 16 << 20;

  /** After so many documents, a thread fetches the next ones while the caller converts these. */
  private static final int BEFORE_READING_AHEAD = 1000;

  private static final int BYTES_AHEAD = 8 << 20;
  private static final int DOCUMENTS_AHEAD = 30_000;

  private final List<T> documents = new ArrayList<>();
  private final BatchSlice slice = new BatchSlice(new Batch());
  private final long expected;
  private final UnaryOperator<MapSink> pruning;
  private long fetched;
  private boolean ended;
  private Iterator<T> arrived = Collections.emptyIterator();
  private @Nullable BackgroundTask<List<T>> coming;

  protected RowStoreReader(Split split, Projection projection) {
    pruning = ProjectingSink.by(projection);
    expected = split.rows();
  }

  /** Null after the last. Calls come from any thread, one at a time. */
  protected abstract @Nullable T fetch() throws IOException;

  protected abstract void release() throws IOException;

  protected abstract int sizeOf(T document);

  protected abstract byte[] idOf(T document);

  /** Pushes the id and the fields, without ending the sink. */
  protected abstract void push(T document, MapSink sink);

  @Override
  public final void push(MapSink sink) {
    slice.documents().push(0, sink);
  }

  @Override
  public final boolean next() throws IOException {
    return fill(1) > 0;
  }

  @Override
  public final byte[] id() {
    return idOf(documents.get(0));
  }

  @Override
  public final List<BatchSlice> nextBatch(int limit) throws IOException {
    slice.rows().clear();
    slice.rows().add(0, 0, fill(limit));
    return documents.isEmpty() ? Collections.emptyList() : Collections.singletonList(slice);
  }

  @Override
  public final float progress() {
    return Math.min(1, (float) fetched / (float) Math.max(1, expected));
  }

  private int fill(int limit) throws IOException {
    documents.clear();
    long bytes = 0;
    for (T next; documents.size() < limit && bytes < BATCH_BYTES && (next = take()) != null; ) {
      documents.add(next);
      bytes += sizeOf(next);
    }
    fetched += documents.size();
    return documents.size();
  }

  private @Nullable T take() throws IOException {
    if (fetched < BEFORE_READING_AHEAD) {
      return fetchUnlessEnded();
    }
    if (!arrived.hasNext()) {
      List<T> next = coming == null ? fetchMany() : coming.await();
      coming = next.isEmpty() ? null : new BackgroundTask<>("reading", this::fetchMany);
      arrived = next.iterator();
    }
    return arrived.hasNext() ? arrived.next() : null;
  }

  private @Nullable T fetchUnlessEnded() throws IOException {
    T next = ended ? null : fetch();
    ended = next == null;
    return next;
  }

  private List<T> fetchMany() throws IOException {
    List<T> many = new ArrayList<>();
    long bytes = 0;
    for (T next;
        many.size() < DOCUMENTS_AHEAD
            && bytes < BYTES_AHEAD
            && (next = fetchUnlessEnded()) != null; ) {
      many.add(next);
      bytes += sizeOf(next);
    }
    return many;
  }

  @Override
  public final void close() throws IOException {
    try (Closeable last = this::release) {
      if (coming != null) {
        coming.await();
      }
    }
  }

  private final class Batch implements DocumentVectors {
    @Override
    public @Nullable ObjectVector fields() {
      return null;
    }

    @Override
    public void push(int row, MapSink sink) {
      RowStoreReader.this.push(documents.get(row), pruning.apply(sink));
      sink.end();
    }

    @Override
    public byte[] id(int row) {
      return idOf(documents.get(row));
    }
  }
}
