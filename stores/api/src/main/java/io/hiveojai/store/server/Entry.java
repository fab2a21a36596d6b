package io.hiveojai.store.server;

import io.hiveojai.store.IdRange;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** One document in memory. */
public final class Entry {
  /** What an entry takes besides its arrays' contents. */
  private static final int OVERHEAD = 64;

  private final byte[] id;
  private final byte[] fields;

  public Entry(byte[] id, byte[] fields) {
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

  /** The last entry of each id, in id order. */
  public static NavigableMap<byte[], Entry> latestOf(List<Entry> entries) {
    NavigableMap<byte[], Entry> latest = new TreeMap<>(IdRange::compare);
    entries.forEach(entry -> latest.put(entry.id, entry));
    return latest;
  }
}
