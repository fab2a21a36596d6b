package io.hiveojai.driver.foreign;

import com.google.common.primitives.Bytes;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.driver.tree.TreeBuilder;
import io.hiveojai.driver.tree.ValueTrees;
import io.hiveojai.function.IOBiConsumer;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.OrderedReader;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.provider.Stores;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.Editor;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One write to a foreign table. OJAI has no staging, so the write waits in a scratch table of the
 * file store, with an entry for each document. That table also sorts the entries, and keeps the
 * last of each id.
 */
final class ForeignWrite {
  /** The entry's field with the document's encoded fields. A deletion has none. */
  private static final String FIELDS = "fields";

  /** An entry's key is one of these bytes and the id, as an id may be both checked and written. */
  private static final byte CHECK = 0;

  private static final byte WRITE = 1;

  private final ForeignTable table;
  private final WriteId write;
  private final boolean hasRead;
  private final DocumentStore scratch;
  private final TablePath path;

  ForeignWrite(ForeignTable table, WriteId write) throws IOException {
    this.table = table;
    this.write = new WriteId(write.uuid(), 0);
    hasRead = write.hasRead();
    String folder = table.store.conf.get(DocumentStore.SCRATCH);
    if (folder == null) {
      throw table.refusal("write", "the write needs Hive's scratch space, or the command's.");
    }
    scratch = Stores.open(folder, table.store.conf);
    path = TablePath.parse("/drafts/" + write.uuid());
  }

  /** Without an editor, the action does not depend on the stored document. */
  DocumentWriter stage(Action action, @Nullable Editor editor) throws IOException {
    return new EntryWriter(action, editor);
  }

  /** Sends the entries. An empty scratch table then records that, so a repeat does nothing. */
  void publish(List<StagedPart> parts, CommitMode mode) throws IOException {
    TablePath done = TablePath.parse(path + "/done");
    if (scratch.open(done).isPresent()) {
      return;
    }
    DocumentTable entries = open(path);
    entries.commit(write, parts, CommitMode.UPSERT);
    if (hasRead) {
      requireUnchanged(entries);
    }
    try (ForeignSender out = new ForeignSender(table, mode)) {
      forEachEntry(
          entries,
          IdSet.between(new byte[] {WRITE}, null),
          (id, entry) -> {
            Object fields = entry.get(FIELDS);
            out.put(id, fields == null ? null : ValueTrees.bytes(fields), ExpectedFields.in(entry));
          });
      out.finish();
    }
    open(done);
    discard();
  }

  /** Finds most conflicts before anything is written, as nothing can be undone. */
  private void requireUnchanged(DocumentTable entries) throws IOException {
    try (ForeignConnection remote = new ForeignConnection(table)) {
      forEachEntry(
          entries,
          IdSet.ALL,
          (id, entry) -> {
            ExpectedFields expected = ExpectedFields.in(entry);
            if (expected != null && !expected.isMetBy(remote.fieldsAt(id))) {
              throw table.conflictOver("the " + table.document(id));
            }
          });
    } catch (RuntimeException e) {
      throw table.failure("read", e);
    }
  }

  private static void forEachEntry(
      DocumentTable entries, IdSet keys, IOBiConsumer<byte[], Map<String, Object>> visitor)
      throws IOException {
    try (OrderedReader staged =
        new OrderedReader(entries, entries.version(), Filter.of(keys), Projection.ALL)) {
      while (staged.next()) {
        Map<String, Object> entry = new HashMap<>();
        staged.push(TreeBuilder.into(entry));
        byte[] key = staged.id();
        visitor.accept(Arrays.copyOfRange(key, 1, key.length), entry);
      }
    }
  }

  void discard() throws IOException {
    Optional<DocumentTable> entries = scratch.open(path);
    if (entries.isPresent()) {
      scratch.drop(path, entries.get().uuid());
    }
  }

  /** Opens a scratch table, and creates it if no other task has. */
  private DocumentTable open(TablePath name) throws IOException {
    scratch.create(name, IdType.BINARY, Collections.emptyMap(), TableOptions.DEFAULT);
    return scratch
        .open(name)
        .orElseThrow(() -> table.refusal("write", "its scratch space was deleted."));
  }

  enum Action {
    PUT,
    DELETE,
    CHECK_ONLY
  }

  /**
   * Edits each row as it arrives. The shared EditingWriter would gain nothing, as OJAI looks up one
   * id per call. It would also skip the check of a row whose id comes again, and make a whole batch
   * of those calls without a sign of progress.
   */
  private final class EntryWriter implements DocumentWriter {
    private final DocumentWriter staged;
    private final Action action;
    private final @Nullable Editor editor;
    private final ForeignConnection remote = new ForeignConnection(table);

    EntryWriter(Action action, @Nullable Editor editor) throws IOException {
      staged = open(path).stage(write, Collections.emptyMap());
      this.action = action;
      this.editor = editor;
    }

    @Override
    public void put(ByteBuilder key, ByteBuilder given) throws IOException {
      byte[] id = key.toArray();
      try {
        byte[] stored = editor == null ? null : remote.fieldsAt(id);
        ByteBuilder before = stored == null ? null : ByteBuilder.of(stored);
        ByteBuilder edited = editor == null ? given : editor.edit(id, before, given);
        byte[] fields = action == Action.PUT ? edited.toArray() : null;
        Map<String, Object> entry = new HashMap<>();
        if (fields != null) {
          // This fails on a document that OJAI cannot hold, before the table has been changed.
          ForeignSender.documentOf(table, id, fields);
          entry.put(FIELDS, ByteBuffer.wrap(fields));
        }
        if (editor != null) {
          ExpectedFields.of(stored, fields, editor.dependencies()).addTo(entry);
        }
        byte[] prefix = {action == Action.CHECK_ONLY ? CHECK : WRITE};
        staged.put(
            ByteBuilder.of(Bytes.concat(prefix, id)), ByteBuilder.of(ValueTrees.encode(entry)));
      } catch (RuntimeException e) {
        throw table.failure("write", e);
      }
    }

    @Override
    public StagedPart finish(Runnable heartbeat) throws IOException {
      return staged.finish(heartbeat);
    }

    @Override
    public void close() throws IOException {
      try (ForeignConnection last = remote) {
        staged.close();
      }
    }
  }
}
