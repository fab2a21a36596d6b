package io.hiveojai.store.write;

import io.hiveojai.store.id.IdRange;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A document's id and its encoded fields, held in memory. */
public final class KeyedDocument {
  /** What an entry takes besides its arrays' contents. */
  private static final int OVERHEAD = 64;

  private final byte[] id;
  private final byte[] fields;

  public KeyedDocument(byte[] id, byte[] fields) {
    this.id = id;
    this.fields = fields;
  }

  public byte[] id() {
    return id;
  }

  public byte[] fields() {
    return fields;
  }

  public int bytes() {
    return id.length + fields.length + OVERHEAD;
  }

  /** The last document of each id, in id order. */
  public static NavigableMap<byte[], KeyedDocument> latestOf(List<KeyedDocument> documents) {
    NavigableMap<byte[], KeyedDocument> latest = new TreeMap<>(IdRange::compare);
    documents.forEach(document -> latest.put(document.id, document));
    return latest;
  }
}
