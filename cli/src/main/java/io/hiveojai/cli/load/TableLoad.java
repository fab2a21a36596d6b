package io.hiveojai.cli.load;

import io.hiveojai.cli.input.BadRecordException;
import io.hiveojai.cli.input.DocumentConsumer;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.schema.SchemaInference;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.LimitedStore;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.commit.CommitStateUnknownException;
import io.hiveojai.store.commit.UnfinishedCommitException;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One import: a single commit of all the documents that it is given. The first of them decide the
 * table's columns.
 *
 * <p>A missing table is created as late as memory allows, so that most bad input fails before it
 * exists. If the import fails after that, it drops the table again, unless another writer has used
 * it.
 */
public final class TableLoad implements DocumentConsumer {
  private static final int SAMPLE_DOCUMENTS = 10_000;
  private static final int SAMPLE_BYTES = 16 << 20;
  private static final long BYTES_BEFORE_CREATING =
      Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 16);

  private final DocumentStore store;
  private final TablePath path;
  private final SchemaInference inference = SchemaInference.ofDocuments();
  private final Optional<DocumentTable> existing;
  private final DistinctIdCounter ids = new DistinctIdCounter();

  /** Documents held in memory until the write starts. The first chunk is the sample. */
  private final Queue<DocumentChunk> waiting = new ArrayDeque<>();

  private DocumentChunk filling = new DocumentChunk(0);
  private long waitingBytes;
  private final LimitedStore.@Nullable DocumentCheck check;
  private boolean checksAll;
  private List<SampledPath> indexed = List.of();
  private Consumer<String> notes = note -> {};
  private IdType idType = IdType.STRING;
  private volatile @Nullable StartedWrite started;
  private @Nullable DocumentTable created;
  private long records;
  private State state = State.STAGING;

  private record StartedWrite(DocumentTable table, WriteId write, ParallelWriter writer) {}

  /** How far the import has come. */
  public enum State {
    STAGING,
    ABANDONED,
    /** The store could not tell whether the commit took effect. */
    UNKNOWN,
    COMMITTED
  }

  public TableLoad(DocumentStore store, TablePath path) throws IOException {
    this.store = store;
    this.path = path;
    existing = store.open(path);
    check = store instanceof LimitedStore limited ? limited.newDocumentCheck() : null;
  }

  /** The table as it was before the load. */
  public Optional<DocumentTable> existing() {
    return existing;
  }

  /**
   * Has the table indexed when the write starts, with the paths spelled as in the sample.
   *
   * @param idField the field of the records that becomes the id
   * @param notes is told of each path at which the sample has no value to index
   */
  public void index(List<List<String>> paths, @Nullable String idField, Consumer<String> notes)
      throws IOException {
    for (List<String> keys : paths) {
      if (keys.get(0).equalsIgnoreCase(idField)) {
        throw new IOException(
            "Cannot index %s: %s becomes the id, which needs no index. Leave it out of --indexes."
                .formatted(FieldNames.spell(keys), idField));
      }
    }
    indexed = paths.stream().map(SampledPath::new).toList();
    this.notes = notes;
  }

  /** Checks each document against the store's limits, so that --skip-bad can skip a bad one. */
  public void checkEachDocument() {
    checksAll = true;
  }

  @Override
  public void expect(List<String> fields) {
    // This puts the columns in the order of the header, even if the first rows have empty cells.
    fields.forEach(inference::field);
  }

  @Override
  public void accept(IdType type, ByteBuilder id, ByteBuilder fields)
      throws IOException, BadRecordException {
    // The store's writer checks too, but only once the table has been created.
    boolean checks = checksAll || (started == null && existing.isEmpty());
    String problem = checks && check != null ? check.problemWith(type, id, fields) : null;
    if (problem != null) {
      throw new BadRecordException(problem);
    }
    records++;
    try {
      ids.add(id);
    } catch (IOException e) {
      throw new IOException("Cannot count the ids in a temporary file: " + e.getMessage(), e);
    }
    StartedWrite running = started;
    if (running != null) {
      running.writer.put(id, fields);
      return;
    }
    idType = type;
    filling.add(id, fields);
    if (filling.documents() == SAMPLE_DOCUMENTS || filling.bytes() >= SAMPLE_BYTES) {
      waitingBytes += filling.bytes() + 2L * Integer.BYTES * filling.documents();
      waiting.add(filling);
      filling = new DocumentChunk(0);
      if (existing.isPresent() || waitingBytes >= BYTES_BEFORE_CREATING) {
        start();
      }
    }
  }

  /** How many records were accepted. */
  public long records() {
    return records;
  }

  /** Returns the number of documents written: records with one id make one document. */
  public long commit() throws IOException {
    StartedWrite running = started == null ? start() : started;
    running.writer.endInput();
    long documents;
    try (ids) {
      documents = ids.count();
    }
    List<StagedPart> parts = running.writer.await();
    synchronized (this) {
      requireStaging();
      try {
        running.table.commit(running.write, parts, CommitMode.UPSERT);
      } catch (CommitStateUnknownException | UnfinishedCommitException | OutOfMemoryError e) {
        state = State.UNKNOWN;
        throw e;
      }
      state = State.COMMITTED;
    }
    return documents;
  }

  /** Undoes the import, unless it may have been committed. May be called from any thread. */
  public synchronized State abandon() throws IOException {
    if (state == State.STAGING) {
      state = State.ABANDONED;
      StartedWrite running = started;
      if (running != null) {
        running.writer.cancel();
        running.table.discard(running.write);
      }
      if (created != null) {
        created.dropIfUnwritten();
      }
    }
    return state;
  }

  private StartedWrite start() throws IOException {
    waiting.add(filling);
    filling = new DocumentChunk(0);
    DocumentDecoder decoder = new DocumentDecoder();
    List<byte[]> sampleIds = new ArrayList<>();
    DocumentChunk sample = waiting.element();
    sample.forEach(
        (id, fields) -> {
          sampleIds.add(id.toArray());
          decoder.pushFields(fields.array(), 0, fields.length(), inference.putMap());
          for (SampledPath index : indexed) {
            decoder.pushFields(fields.array(), 0, fields.length(), index.document());
          }
        });
    Map<String, Shape> fields = inference.commonFields();
    if (sample.documents() > 0) {
      indexed.forEach(index -> index.note().ifPresent(notes));
    }
    if (existing.isPresent()) {
      addIndexesTo(existing.get());
    }
    StartedWrite running;
    synchronized (this) {
      requireStaging();
      DocumentTable table = existing.isPresent() ? existing.get() : create(fields);
      WriteId write = new WriteId(UUID.randomUUID(), table.version());
      running =
          new StartedWrite(
              table, write, new ParallelWriter(sampleIds, () -> table.stage(write, fields)));
      started = running;
    }
    while (!waiting.isEmpty()) {
      waiting.remove().forEach(running.writer::put);
    }
    return running;
  }

  private void addIndexesTo(DocumentTable table) throws IOException {
    if (!indexed.isEmpty()) {
      List<List<String>> present = table.options().indexes();
      table.addIndexes(
          indexed.stream()
              .filter(index -> !present.contains(index.typed()))
              .map(SampledPath::spelling)
              .toList());
    }
  }

  private void requireStaging() throws IOException {
    if (state != State.STAGING) {
      throw new IOException("Cannot import into " + path + ": the import was stopped.");
    }
  }

  /** Creates the table, or opens it if another import has just created it. */
  private DocumentTable create(Map<String, Shape> fields) throws IOException {
    TableOptions options =
        TableOptions.DEFAULT.withIndexes(indexed.stream().map(SampledPath::spelling).toList());
    created = store.create(path, idType, fields, options).orElse(null);
    Optional<DocumentTable> table = store.open(path).map(found -> found.expecting(idType));
    if (table.isEmpty() || table.get().idType() != idType) {
      throw new IOException(
          "Cannot import into "
              + path
              + ": another process dropped it, or created it with another type of id.");
    }
    if (created == null) {
      addIndexesTo(table.get());
    }
    return table.get();
  }
}
