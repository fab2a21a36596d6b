package io.hiveojai.store.sort;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.store.sort.SortRecord.Kind;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Sorts encoded documents by bucket and id, keeping the last of each id. It is an external merge
 * sort: {@link RunGenerator} makes sorted runs, in memory and on local disk, and {@link RunMerger}
 * merges them.
 */
public final class DocumentSorter implements Closeable {
  private final SpillFolder folder = new SpillFolder();
  private final LargeDocuments large = new LargeDocuments(folder);
  private final RunMerger merger = new RunMerger();
  private final RunGenerator runs;
  private @Nullable ReadAheadCursor merged;
  private boolean isEmpty = true;

  public DocumentSorter() {
    this(SortMemory.OF_THIS_JVM);
  }

  DocumentSorter(SortMemory memory) {
    runs = new RunGenerator(memory, folder);
  }

  public void add(int bucket, ByteBuilder id, ByteBuilder fields) throws IOException {
    isEmpty = false;
    try {
      if (fields.length() < LargeDocuments.LARGE_BYTES) {
        runs.add(bucket, id, Kind.FIELDS, fields);
      } else {
        runs.add(bucket, id, Kind.REFERENCE, large.add(fields));
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public boolean isEmpty() {
    return isEmpty;
  }

  public void drain(Receiver receiver) throws IOException {
    for (Cursor sorted = sorted(); sorted.next(receiver); ) {
      // The receiver does the work.
    }
  }

  /** May be called once, and nothing may be added afterwards. */
  public Cursor sorted() throws IOException {
    try {
      runs.addRunsTo(merger);
      ReadAheadCursor records = new ReadAheadCursor(merger);
      merged = records;
      return receiver -> passNext(records, receiver);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private boolean passNext(ReadAheadCursor records, Receiver receiver) throws IOException {
    ReadAheadCursor.Copy record;
    byte[] fields;
    try {
      record = records.next();
      if (record == null) {
        return false;
      }
      fields = record.kind == Kind.FIELDS ? record.value : large.read(record.value);
    } catch (IOException e) {
      throw failure(e);
    }
    receiver.accept(record.bucket, record.id, fields);
    return true;
  }

  @Override
  public void close() throws IOException {
    try (SpillFolder last = folder;
        LargeDocuments documents = large;
        RunMerger files = merger;
        ReadAheadCursor first = merged) {
      runs.close();
    }
  }

  private IOException failure(IOException e) {
    return new IOException("Cannot sort documents in " + folder.parent + ": " + e.getMessage(), e);
  }

  /** The sorted documents, one at a time. */
  public interface Cursor {
    /** Returns false after the last. */
    boolean next(Receiver receiver) throws IOException;
  }

  /** Takes one document, and may keep the arrays. */
  public interface Receiver {
    void accept(int bucket, byte[] id, byte[] fields) throws IOException;
  }
}
