package io.hiveojai.store.server;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.binary.DocumentEncoder;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.OrderedReader;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.UnversionedTable;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A table on a database server. */
public abstract class ServerTable extends UnversionedTable {
  /** Look-ups reuse the last commit state for this long, so that its row is no hot spot. */
  private static final Duration STATE_KEPT = Duration.ofSeconds(1);

  private final DocumentStore store;
  private final TablePath path;
  private volatile @Nullable CommitState lastState;
  private volatile long lastRead;

  protected ServerTable(DocumentStore store, TablePath path) {
    this.store = store;
    this.path = path;
  }

  protected abstract CommitStateStore stateStore();

  protected abstract CommitProtocol protocol();

  protected abstract List<Split> divide(CommitState state, Filter filter, long splitBytes)
      throws IOException;

  /** As {@link #stage}, for a part that may be large. */
  protected abstract DocumentWriter stageCopy(WriteId write) throws IOException;

  public final TablePath path() {
    return path;
  }

  @Override
  public final IOException refusal(String verb, String reason) {
    return path.refusal(verb, store, reason);
  }

  public final IOException dropped() {
    return refusal("use", "it was dropped.");
  }

  /** Names a document in a message. */
  public final String document(byte[] id) {
    return "document " + idType().show(id, 0, id.length);
  }

  @Override
  public final long version() throws IOException {
    return protocol().finishAbandoned(stateStore().read()).version();
  }

  @Override
  public final List<Split> planSplits(long version, Filter filter, long splitBytes)
      throws IOException {
    CommitState state = lastState;
    boolean lookUp = filter.ids().isLookUp();
    if (state == null || !lookUp || System.nanoTime() - lastRead > STATE_KEPT.toNanos()) {
      state = stateStore().read();
      state = lookUp ? protocol().finishAbandoned(state) : protocol().awaitCommit(state);
      lastRead = System.nanoTime();
      lastState = state;
    }
    return divide(state, filter, splitBytes);
  }

  @Override
  public final void commit(WriteId write, List<StagedPart> parts, CommitMode mode)
      throws IOException {
    protocol().commit(write, parts, mode);
  }

  @Override
  public final void dropIfUnwritten() throws IOException {
    if (!hasOtherWriters() && store.open(path).filter(t -> t.uuid().equals(uuid())).isPresent()) {
      protocol().dropBeforeFirstCommit(store, path, uuid());
    }
  }

  @Override
  protected final void replaceAll(OrderedReader documents, UUID name) throws IOException {
    WriteId write = new WriteId(name, version());
    DocumentEncoder encoder = new DocumentEncoder();
    StagedPart part;
    try (DocumentWriter copy = stageCopy(write)) {
      while (documents.next()) {
        copy.put(ByteBuilder.of(documents.id()), encoder.withoutId(documents));
      }
      part = copy.finish(() -> {});
    }
    commit(write, Collections.singletonList(part), CommitMode.OVERWRITE);
  }
}
