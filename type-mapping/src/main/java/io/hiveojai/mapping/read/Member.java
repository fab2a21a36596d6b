package io.hiveojai.mapping.read;

import io.hiveojai.document.Excerpt;
import org.jspecify.annotations.Nullable;

/**
 * A column or a struct member. It takes the field with its exact key if there is one, else the one
 * whose key differs only in letter case.
 */
final class Member {
  final String key;

  /** Null if the query does not read the member. */
  private final @Nullable Converter converter;

  private @Nullable String taken;
  private boolean takenIsExact;
  private @Nullable String rival;

  Member(String key, @Nullable Converter converter) {
    this.key = key;
    this.converter = converter;
  }

  boolean isRead() {
    return converter != null;
  }

  void clear() {
    taken = null;
    takenIsExact = false;
    rival = null;
  }

  @Nullable Converter takeExact() {
    takenIsExact = true;
    rival = null;
    return take(key);
  }

  @Nullable Converter takeVariant(String variant) {
    if (takenIsExact) {
      return null;
    }
    if (taken != null && !taken.equals(variant)) {
      rival = variant;
      return null;
    }
    return take(variant);
  }

  private @Nullable Converter take(String name) {
    taken = name;
    if (converter != null) {
      converter.clear();
    }
    return converter;
  }

  @Nullable Object value() {
    return taken == null || rival != null || converter == null ? null : converter.value;
  }

  @Nullable Fault fault() {
    if (taken == null || converter == null) {
      return null;
    }
    if (rival != null) {
      String keys = Excerpt.quoted(taken) + " and " + Excerpt.quoted(rival);
      return new Fault(
              "the keys " + keys + " differ only in letter case, and both match",
              "Name the one you mean in 'mapping.<column>'")
          .under("." + key);
    }
    return converter.fault == null ? null : converter.fault.under("." + taken);
  }
}
