package io.hiveojai.mapping.read;

import io.hiveojai.document.FieldNames;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the member that a field belongs to. Documents tend to repeat their keys in one order, so
 * each key remembers the one that followed it, and a row seldom needs a look-up.
 */
final class MemberIndex {
  /** Bounds memory where keys are data and never repeat. */
  private static final int REMEMBERED_KEYS = 4096;

  private final Member[] members;
  private final Map<String, Key> keys = new HashMap<>();
  private final Key start = new Key("", null, false);
  private Key previous = start;

  MemberIndex(Member[] members) {
    this.members = members;
  }

  void rewind() {
    previous = start;
  }

  /** Returns the converter for the field's value, or null if no member takes it. */
  @Nullable Converter take(String name) {
    Key expected = previous.next;
    return take(expected != null && expected.name.equals(name) ? expected : lookUp(name));
  }

  @Nullable Converter take(byte[] name, int offset, int length) {
    Key expected = previous.next;
    return take(
        expected != null && expected.isSpelled(name, offset, length)
            ? expected
            : lookUp(new String(name, offset, length, StandardCharsets.UTF_8)));
  }

  private @Nullable Converter take(Key key) {
    previous = key;
    if (key.member == null) {
      return null;
    }
    return key.exact ? key.member.takeExact() : key.member.takeVariant(key.name);
  }

  private Key lookUp(String name) {
    Key key = keys.get(name);
    if (key == null) {
      if (keys.size() == REMEMBERED_KEYS) {
        keys.values().forEach(forgotten -> forgotten.next = null);
        keys.clear();
      }
      key = resolve(name);
      keys.put(name, key);
    }
    previous.next = key;
    return key;
  }

  private Key resolve(String name) {
    String folded = FieldNames.fold(name);
    Member[] alike =
        Arrays.stream(members)
            .filter(member -> FieldNames.fold(member.key).equals(folded))
            .toArray(Member[]::new);
    for (Member member : alike) {
      // Columns mapped to keys that differ only in case ask for exactly those keys.
      if (member.isRead() && (alike.length == 1 || member.key.equals(name))) {
        return new Key(name, member, member.key.equals(name));
      }
    }
    return new Key(name, null, false);
  }

  private static final class Key {
    final String name;
    final byte[] utf8;
    final @Nullable Member member;
    final boolean exact;
    @Nullable Key next;

    Key(String name, @Nullable Member member, boolean exact) {
      this.name = name;
      this.utf8 = name.getBytes(StandardCharsets.UTF_8);
      this.member = member;
      this.exact = exact;
    }

    boolean isSpelled(byte[] text, int offset, int length) {
      if (length != utf8.length) {
        return false;
      }
      for (int i = 0; i < length; i++) {
        if (text[offset + i] != utf8[i]) {
          return false;
        }
      }
      return true;
    }
  }
}
