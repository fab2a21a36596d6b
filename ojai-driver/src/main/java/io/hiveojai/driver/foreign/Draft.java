package io.hiveojai.driver.foreign;

import com.google.common.primitives.Bytes;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.driver.tree.TreeBuilder;
import io.hiveojai.driver.tree.Trees;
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
import io.hiveojai.store.server.EditingWriter;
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
 * One write to a foreign table. OJAI has no staging, so the write waits in a table of the file
 * store, in scratch space. That also settles which of two rows with one id counts.
 */
final class Draft {
  /** Holds a document's encoded fields. An entry without it is a deletion. */
  private static final String FIELDS = "fields";

  /** An entry's key is one of these and the id, as one id may be both checked and written. */
  private static final byte CHECK = 0;

  private static final byte WRITE = 1;

  private final ForeignTable table;
  private final WriteId write;
  private final boolean hasRead;
  private final DocumentStore scratch;
  private final TablePath path;

  Draft(ForeignTable table, WriteId write) throws IOException {
    this.table = table;
    this.write = new WriteId(write.uuid(), 0);
    hasRead = write.hasRead();
    String folder = table.store.conf.get(DocumentStore.SCRATCH);
    if (folder == null) {
      throw table.store.refusal(
          "write", table.path, "the write needs Hive's scratch space, or the command's.");
    }
    scratch = Stores.open(folder, table.store.conf);
    path = TablePath.parse("/drafts/" + write.uuid());
  }

  DocumentWriter stageDocuments() throws IOException {
    return stage(Action.PUT, null);
  }

  DocumentWriter stageDeletions(@Nullable Editor check) throws IOException {
    return stage(Action.DELETE, check);
  }

  DocumentWriter stageEdits(Editor editor) throws IOException {
    return stage(Action.PUT, editor);
  }

  DocumentWriter stageChecks(Editor check) throws IOException {
    return stage(Action.CHECK_ONLY, check);
  }

  void publish(List<StagedPart> parts, CommitMode mode) throws IOException {
    TablePath done = TablePath.parse(path + "/done");
    if (scratch.open(done).isPresent()) {
      return;
    }
    DocumentTable draft = open(path);
    draft.commit(write, parts, CommitMode.UPSERT);
    if (hasRead) {
      requireUnchanged(draft);
    }
    try (Publisher out = new Publisher(table, mode)) {
      forEachEntry(
          draft,
          IdSet.between(new byte[] {WRITE}, null),
          (id, entry) -> {
            Object fields = entry.get(FIELDS);
            out.put(id, fields == null ? null : Trees.bytes(fields), Expectation.in(entry));
          });
      out.finish();
    }
    open(done);
    discard();
  }

  /** Finds most conflicts before anything is written, as nothing can be undone. */
  private void requireUnchanged(DocumentTable draft) throws IOException {
    try (Handle handle = new Handle(table)) {
      forEachEntry(
          draft,
          IdSet.ALL,
          (id, entry) -> {
            Expectation expected = Expectation.in(entry);
            if (expected != null && !expected.isMetBy(handle.fieldsAt(id))) {
              throw table.conflictOver("the " + table.document(id));
            }
          });
    } catch (RuntimeException e) {
      throw table.store.failure("read", table.path, e);
    }
  }

  private static void forEachEntry(
      DocumentTable draft, IdSet keys, IOBiConsumer<byte[], Map<String, Object>> visitor)
      throws IOException {
    try (OrderedReader staged =
        new OrderedReader(draft, draft.version(), Filter.of(keys), Projection.ALL)) {
      while (staged.next()) {
        Map<String, Object> entry = new HashMap<>();
        staged.push(TreeBuilder.into(entry));
        byte[] key = staged.id();
        visitor.accept(Arrays.copyOfRange(key, 1, key.length), entry);
      }
    }
  }

  void discard() throws IOException {
    Optional<DocumentTable> draft = scratch.open(path);
    if (draft.isPresent()) {
      scratch.drop(path, draft.get().uuid());
    }
  }

  /** Made by whichever task comes first. */
  private DocumentTable open(TablePath name) throws IOException {
    scratch.create(name, IdType.BINARY, Collections.emptyMap(), TableOptions.DEFAULT);
    return scratch
        .open(name)
        .orElseThrow(
            () -> table.store.refusal("write", table.path, "its scratch space was deleted."));
  }

  private enum Action {
    PUT,
    DELETE,
    CHECK_ONLY
  }

  /** Without an editor, the action does not depend on the stored document. */
  private DocumentWriter stage(Action action, @Nullable Editor editor) throws IOException {
    DocumentWriter staged = open(path).stage(write, Collections.emptyMap());
    byte[] prefix = {action == Action.CHECK_ONLY ? CHECK : WRITE};
    DocumentWriter entries =
        new DocumentWriter() {
          @Override
          public void put(ByteBuilder key, ByteBuilder value) throws IOException {
            byte[] id = key.toArray();
            staged.put(
                ByteBuilder.of(Bytes.concat(prefix, id)),
                editor == null ? entryOf(action, id, null, value, null) : value);
          }

          @Override
          public StagedPart finish(Runnable heartbeat) throws IOException {
            return staged.finish(heartbeat);
          }

          @Override
          public void close() throws IOException {
            staged.close();
          }
        };
    return editor == null
        ? entries
        : new EditingWriter(
            table, (id, stored, given) -> entryOf(action, id, stored, given, editor), entries);
  }

  /** The draft's entry for one row: its new fields, and what it expects of the stored ones. */
  private ByteBuilder entryOf(
      Action action,
      byte[] id,
      @Nullable ByteBuilder stored,
      ByteBuilder given,
      @Nullable Editor editor)
      throws IOException {
    try {
      ByteBuilder edited = editor == null ? given : editor.edit(id, stored, given);
      byte[] fields = action == Action.PUT ? edited.toArray() : null;
      Map<String, Object> entry = new HashMap<>();
      if (fields != null) {
        // This fails on a document that OJAI cannot hold, before the table has been changed.
        Publisher.documentOf(table, id, fields);
        entry.put(FIELDS, ByteBuffer.wrap(fields));
      }
      if (editor != null) {
        Expectation.of(stored == null ? null : stored.toArray(), fields, editor.dependencies())
            .addTo(entry);
      }
      return ByteBuilder.of(Trees.encode(entry));
    } catch (RuntimeException e) {
      throw table.store.failure("write", table.path, e);
    }
  }
}
