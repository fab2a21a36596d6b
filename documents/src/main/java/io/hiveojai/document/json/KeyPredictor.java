package io.hiveojai.document.json;

import com.fasterxml.jackson.core.io.SerializedString;
import io.hiveojai.document.FieldNames;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Guesses each key from the one before it. Records tend to repeat their keys in one order, and
 * Jackson writes a key faster if it has its bytes.
 */
final class KeyPredictor {
  private static final int LONGEST_KEY = 256;

  private final Map<String, Key> keys = new HashMap<>();
  private Key last = new Key("");

  @Nullable SerializedString next() {
    return last.next == null ? null : last.next.name;
  }

  String confirm() {
    last = last.next == null ? last : last.next;
    return last.name.getValue();
  }

  void correct(String name) {
    if (name.length() > LONGEST_KEY) {
      return;
    }
    if (keys.size() == FieldNames.MOST_CACHED) {
      keys.clear();
    }
    Key key = keys.computeIfAbsent(name, Key::new);
    last.next = key;
    last = key;
  }

  private static final class Key {
    final SerializedString name;
    @Nullable Key next;

    Key(String name) {
      this.name = new SerializedString(name);
    }
  }
}
