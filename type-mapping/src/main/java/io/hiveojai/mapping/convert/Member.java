package io.hiveojai.mapping.convert;

import io.hiveojai.document.text.Excerpt;
import io.hiveojai.mapping.table.FieldPath;
import org.jspecify.annotations.Nullable;

/**
 * A column, a struct member or a step of a column's path. It takes at most one field or element of
 * each document: the one whose key matches best.
 */
public final class Member {
  /**
   * How well a field's key matches: exactly, in another letter case, or by the member's own name.
   */
  public static final int EXACT = 3;

  static final int LOOSE = 2;
  static final int BY_OWN_NAME = 1;
  private static final int NONE = 0;

  /** A String key or an Integer index. */
  public final Object step;

  /** The member's name in Hive. It is tried if the document lacks the key that a mapping gives. */
  final String ownName;

  /** Null if the query does not read the member. */
  public final @Nullable Converter converter;

  private int rank;
  private Object taken;
  private @Nullable Object rival;

  public Member(Object step, String ownName, @Nullable Converter converter) {
    this.step = step;
    this.ownName = ownName;
    this.converter = converter;
    taken = step;
  }

  public void clear() {
    rank = NONE;
  }

  /**
   * Offers a field to the member. Returns the converter for its value, or null if the member
   * already has a better match. Two different keys that match equally well make a fault.
   */
  public @Nullable Converter offer(Object name, int match) {
    if (match < rank) {
      return null;
    }
    if (match == rank && !taken.equals(name)) {
      rival = name;
      return null;
    }
    if (match > rank) {
      rank = match;
      taken = name;
      rival = null;
    }
    if (converter != null) {
      converter.clear();
    }
    return converter;
  }

  public boolean hasValue() {
    return rank != NONE && rival == null;
  }

  public boolean took(String name) {
    return hasValue() && taken.equals(name);
  }

  public @Nullable Object value() {
    return hasValue() && converter != null ? converter.value : null;
  }

  public @Nullable ConversionFault fault() {
    if (rank == NONE || converter == null) {
      return null;
    }
    if (rival == null) {
      return converter.fault == null ? null : under(converter.fault);
    }
    String keys = Excerpt.quoted(taken.toString()) + " and " + Excerpt.quoted(rival.toString());
    return new ConversionFault(
            "the keys " + keys + " differ only in letter case, and both match",
            "Name the one you mean in 'mapping.<column>'")
        .under(FieldPath.spell(step));
  }

  /** Puts this member's key before the path of a fault in its value. */
  public ConversionFault under(ConversionFault fault) {
    return fault.under(FieldPath.spell(taken));
  }
}
