package io.hiveojai.store.files;

import java.util.AbstractMap;
import java.util.AbstractMap.SimpleEntry;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** The fields of a map, in their order. Unlike other maps, it may have a key twice. */
public final class Fields extends AbstractMap<String, Object> {
  private final List<Map.Entry<String, Object>> entries = new ArrayList<>();

  public Fields add(String key, Object value) {
    entries.add(new SimpleEntry<>(key, value));
    return this;
  }

  public void shuffle(Random random) {
    Collections.shuffle(entries, random);
  }

  @Override
  public Set<Map.Entry<String, Object>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public Iterator<Map.Entry<String, Object>> iterator() {
        return entries.iterator();
      }

      @Override
      public int size() {
        return entries.size();
      }
    };
  }
}
