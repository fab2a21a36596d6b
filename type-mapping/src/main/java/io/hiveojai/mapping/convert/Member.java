package io.hiveojai.mapping.convert;

import io.hiveojai.document.text.Excerpt;
import io.hiveojai.mapping.table.FieldPath;
import org.jspecify.annotations.Nullable;

/** A column, a struct member or a step of a path: the place for one field or element. */
public final class Member {
  /** How well a field's key matches. Of several fields, the member takes the best. */
  public static final int EXACT = 3;

  static final int LOOSE = 2;
  static final int BY_OWN_NAME = 1;
  private static final int NONE = 0;

  /** A String key or an Integer index. */
  public final Object step;

  /** What to look for if the document lacks the key. */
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

  /** Returns the converter for the value, or null if the member keeps what it has. */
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

  /** A fault in the member's value, seen from the enclosing value. */
  public ConversionFault under(ConversionFault fault) {
    return fault.under(FieldPath.spell(taken));
  }
}
