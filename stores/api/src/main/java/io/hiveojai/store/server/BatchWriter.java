package io.hiveojai.store.server;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.store.DocumentWriter;
import io.hiveojai.store.StagedPart;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A writer that works on many documents at a time. A small part never leaves the first batch. */
public abstract class BatchWriter implements DocumentWriter {
  private final long batchBytes;
  private List<Entry> batch = new ArrayList<>();
  private long bytes;

  protected BatchWriter(long batchBytes) {
    this.batchBytes = batchBytes;
  }

  /** Takes a full batch, in the order of arrival. */
  protected abstract void take(List<Entry> entries) throws IOException;

  /** Takes the last batch, which may be empty. */
  protected abstract StagedPart finish(List<Entry> entries, Runnable heartbeat) throws IOException;

  @Override
  public final StagedPart finish(Runnable heartbeat) throws IOException {
    return finish(batch, heartbeat);
  }

  @Override
  public void put(ByteBuilder id, ByteBuilder fields) throws IOException {
    Entry entry = new Entry(id.toArray(), fields.toArray());
    batch.add(entry);
    bytes += entry.bytes();
    if (bytes > batchBytes) {
      take(batch);
      batch = new ArrayList<>();
      bytes = 0;
    }
  }
}
