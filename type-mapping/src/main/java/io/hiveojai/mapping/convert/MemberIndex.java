package io.hiveojai.mapping.convert;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.text.Words;
import io.hiveojai.mapping.table.Dialect;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the member that a field belongs to. Documents tend to repeat their keys in one order, so
 * each key remembers the one that followed it, and a row seldom needs a look-up.
 */
public final class MemberIndex {
  private static final int SLOTS_PER_KEY = 8;
  private static final int MOST_SLOTS = 1 << 12;

  /**
   * A product with this odd number has highest bits that depend on all bits of the other factor.
   */
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  private final List<Member> members;
  private final Dialect dialect;
  private final Map<String, Key> keys = new HashMap<>();
  private final Key start = new Key("", null, 0);
  private Key previous = start;

  /** Keys by a hash of their bytes, so that one in an unexpected place needs no String either. */
  private @Nullable Key[] recent = {};

  public MemberIndex(List<Member> members, Dialect dialect) {
    this.dialect = dialect;
    this.members = members;
  }

  public void rewind() {
    previous = start;
  }

  /** Returns the converter for the field's value, or null if no member takes it. */
  public @Nullable Converter take(String name) {
    Key expected = previous.next;
    return take(expected != null && expected.name.equals(name) ? expected : lookUp(name));
  }

  public @Nullable Converter take(byte[] name, int offset, int length) {
    long head = head(name, offset, length);
    Key expected = previous.next;
    return take(
        expected != null && expected.isSpelled(head, name, offset, length)
            ? expected
            : lookUp(head, name, offset, length));
  }

  /** A key's first eight bytes, which are all of most keys. */
  private static long head(byte[] name, int offset, int length) {
    return length == 0 ? 0 : Words.first(name, offset, Math.min(length, Long.BYTES));
  }

  private Key lookUp(long head, byte[] name, int offset, int length) {
    long tail = length > Long.BYTES ? Words.at(name, offset + length - Long.BYTES) : 0;
    long mixed = (head + Long.rotateLeft(tail * MIXER, Integer.SIZE) + length) * MIXER;
    int hash = (int) (mixed >>> 52);
    if (recent.length < Math.min(SLOTS_PER_KEY * (keys.size() + 1), MOST_SLOTS)) {
      recent = new Key[Math.max(SLOTS_PER_KEY, 2 * recent.length)];
    }
    @Nullable Key[] slots = recent;
    int slot = hash & (slots.length - 1);
    Key key = slots[slot];
    if (key == null || !key.isSpelled(head, name, offset, length)) {
      key = keyOf(new String(name, offset, length, StandardCharsets.UTF_8));
      slots[slot] = key;
    }
    previous.next = key;
    return key;
  }

  private @Nullable Converter take(Key key) {
    previous = key;
    return key.member == null ? null : key.member.offer(key.name, key.match);
  }

  public @Nullable Member memberFor(String name) {
    return keyOf(name).member;
  }

  private Key lookUp(String name) {
    Key key = keyOf(name);
    previous.next = key;
    return key;
  }

  private Key keyOf(String name) {
    Key key = keys.get(name);
    if (key == null) {
      if (keys.size() == FieldNames.MOST_CACHED) {
        keys.values().forEach(forgotten -> forgotten.next = null);
        keys.clear();
        recent = new Key[0];
      }
      key = resolve(name);
      keys.put(name, key);
    }
    return key;
  }

  private Key resolve(String name) {
    String loose = dialect.loosen(name);
    List<Member> alike = new ArrayList<>();
    Member namesake = null;
    for (Member member : members) {
      if (member.step.equals(name)) {
        return new Key(name, member, Member.EXACT);
      }
      if (member.step instanceof String && dialect.loosen((String) member.step).equals(loose)) {
        alike.add(member);
      } else if (member.step instanceof String && dialect.loosen(member.ownName).equals(loose)) {
        namesake = member;
      }
    }
    // Columns mapped to keys that differ only in case ask for exactly those keys.
    return alike.size() == 1
        ? new Key(name, alike.get(0), Member.LOOSE)
        : new Key(name, namesake, Member.BY_OWN_NAME);
  }

  private static final class Key {
    final String name;
    final byte[] utf8;
    final long head;
    final @Nullable Member member;
    final int match;
    @Nullable Key next;

    Key(String name, @Nullable Member member, int match) {
      this.name = name;
      this.utf8 = name.getBytes(StandardCharsets.UTF_8);
      this.head = head(utf8, 0, utf8.length);
      this.member = member;
      this.match = match;
    }

    boolean isSpelled(long headOfText, byte[] text, int offset, int length) {
      if (headOfText != head || length != utf8.length) {
        return false;
      }
      for (int at = length - Long.BYTES; at > 0; at -= Long.BYTES) {
        if (Words.at(text, offset + at) != Words.at(utf8, at)) {
          return false;
        }
      }
      return true;
    }
  }
}
