package io.hiveojai.store.write;

import io.hiveojai.document.ByteBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A writer that collects documents in memory and handles them a batch at a time. If all of them fit
 * in one batch, only {@link #finish(List, Runnable)} is called.
 */
public abstract class BatchWriter implements DocumentWriter {
  private final long batchBytes;
  private List<KeyedDocument> batch = new ArrayList<>();
  private long bytes;

  protected BatchWriter(long batchBytes) {
    this.batchBytes = batchBytes;
  }

  /** Takes a full batch, in the order of arrival. */
  protected abstract void take(List<KeyedDocument> entries) throws IOException;

  /** Takes the last batch, which may be empty. */
  protected abstract StagedPart finish(List<KeyedDocument> entries, Runnable heartbeat)
      throws IOException;

  @Override
  public final StagedPart finish(Runnable heartbeat) throws IOException {
    return finish(batch, heartbeat);
  }

  @Override
  public void put(ByteBuilder id, ByteBuilder fields) throws IOException {
    KeyedDocument entry = new KeyedDocument(id.toArray(), fields.toArray());
    batch.add(entry);
    bytes += entry.bytes();
    if (bytes > batchBytes) {
      take(batch);
      batch = new ArrayList<>();
      bytes = 0;
    }
  }
}
