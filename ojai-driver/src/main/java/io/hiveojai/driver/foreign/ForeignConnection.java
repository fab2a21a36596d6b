package io.hiveojai.driver.foreign;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.document.FieldNames;
import io.hiveojai.driver.tree.OjaiValues;
import io.hiveojai.driver.tree.ValueTrees;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.store.Connection;
import org.ojai.store.DocumentStore;

/** A connection to one foreign table. It is opened on first use. */
final class ForeignConnection implements Closeable {
  private final ForeignTable table;
  private @Nullable Connection connection;
  private @Nullable DocumentStore documents;

  ForeignConnection(ForeignTable table) {
    this.table = table;
  }

  Connection connection() {
    if (connection == null) {
      connection = table.store.connect();
    }
    return connection;
  }

  DocumentStore documents() {
    if (documents == null) {
      documents = connection().getStore(table.path.toString());
    }
    return documents;
  }

  @Nullable Document find(byte[] id) {
    return documents().findById(OjaiValues.toValue(table.idOf(id)));
  }

  /** The encoded fields; null if there is no such document. */
  byte @Nullable [] fieldsAt(byte[] id) {
    Document stored = find(id);
    return stored == null ? null : fieldsOf(stored);
  }

  static byte[] idOf(Document document) {
    Object id = OjaiValues.toTree(document.getId());
    return id instanceof String ? ((String) id).getBytes(UTF_8) : ValueTrees.bytes(id);
  }

  static byte[] fieldsOf(Document document) {
    Map<String, Object> fields = ValueTrees.map(OjaiValues.toTree(document));
    fields.remove(FieldNames.ID);
    return ValueTrees.encode(fields);
  }

  @Override
  public void close() throws IOException {
    try (Connection last = connection;
        DocumentStore first = documents) {
      connection = null;
      documents = null;
    } catch (RuntimeException e) {
      throw table.failure("close", e);
    }
  }
}
