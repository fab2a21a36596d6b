package io.hiveojai.store.server;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.DocumentEncoder;
import io.hiveojai.store.CommitMode;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.DocumentWriter;
import io.hiveojai.store.Filter;
import io.hiveojai.store.OrderedReader;
import io.hiveojai.store.PresentTable;
import io.hiveojai.store.Split;
import io.hiveojai.store.StagedPart;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.WriteId;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A table on a database server. */
public abstract class ServerTable extends PresentTable {
  /** For this long a look-up trusts the last head that was read, so that no row is a hot spot. */
  private static final Duration HEAD_KEPT = Duration.ofSeconds(1);

  private final DocumentStore store;
  private final TablePath path;
  private volatile @Nullable Head lastHead;
  private volatile long lastRead;

  protected ServerTable(DocumentStore store, TablePath path) {
    this.store = store;
    this.path = path;
  }

  protected abstract Register register();

  protected abstract Commits commits();

  protected abstract List<Split> divide(Head head, Filter filter, long splitBytes)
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
    return commits().finishAbandoned(register().read()).version();
  }

  @Override
  public final List<Split> planSplits(long version, Filter filter, long splitBytes)
      throws IOException {
    Head head = lastHead;
    boolean lookUp = filter.ids().isLookUp();
    if (head == null || !lookUp || System.nanoTime() - lastRead > HEAD_KEPT.toNanos()) {
      head = register().read();
      head = lookUp ? commits().finishAbandoned(head) : commits().awaitCommit(head);
      lastRead = System.nanoTime();
      lastHead = head;
    }
    return divide(head, filter, splitBytes);
  }

  @Override
  public final void commit(WriteId write, List<StagedPart> parts, CommitMode mode)
      throws IOException {
    commits().commit(write, parts, mode);
  }

  @Override
  public final void dropIfUnwritten() throws IOException {
    if (!hasOtherWriters() && store.open(path).filter(t -> t.uuid().equals(uuid())).isPresent()) {
      commits().dropBeforeFirstCommit(store, path, uuid());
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
