package io.hiveojai.mapping.patch;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.binary.DocumentEncoder;
import io.hiveojai.document.binary.EncodedValue;
import io.hiveojai.mapping.table.FieldPath;
import io.hiveojai.mapping.write.UnwritableException;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Merges three versions of a value: the <em>stored</em> one, what the Hive table <em>shows</em> of
 * it, and the one that the statement has <em>given</em>. The stored value changes only where the
 * last two differ. So an UPDATE keeps undeclared fields, and the type and spelling of unchanged
 * ones.
 *
 * <p>Java's null stands for an absent value. <em>Twins</em> are keys that differ only in letter
 * case.
 */
final class ValuePatcher {
  private final NullHandling nulls;
  private final DocumentEncoder out = new DocumentEncoder();

  ValuePatcher(NullHandling nulls) {
    this.nulls = nulls;
  }

  /** The result is valid until the next call. */
  ByteBuilder document(
      Map<String, EncodedValue> stored,
      Map<String, EncodedValue> shown,
      Map<String, EncodedValue> given,
      DeclaredField root) {
    out.begin();
    fields(stored, shown, given, root);
    return out.encoded();
  }

  private void fields(
      Map<String, EncodedValue> stored,
      Map<String, EncodedValue> shown,
      Map<String, EncodedValue> given,
      DeclaredField place) {
    Set<String> keys = new LinkedHashSet<>(given.keySet());
    keys.addAll(shown.keySet());
    place.steps().forEach(step -> keys.add((String) step));
    // Maps the key under which a changed field is to be stored to the table's key for it.
    Map<String, String> changed = new LinkedHashMap<>();
    Map<String, String> spellings =
        place.hasMembers() ? Collections.emptyMap() : spellings(stored.keySet(), shown.keySet());
    for (String key : keys) {
      if (changes(shown.get(key), given.get(key), place, key)) {
        changed.put(spellings.getOrDefault(key, storedKey(key, stored, keys, place)), key);
      }
    }
    Set<String> all = new LinkedHashSet<>(stored.keySet());
    all.addAll(changed.keySet());
    for (String name : all) {
      String key = changed.get(name);
      EncodedValue old = stored.get(name);
      DeclaredField inner = place.below(key == null ? name : key);
      if (key == null) {
        out.field(name);
        copy(old);
      } else if (given.containsKey(key) || (inner.isOnPaths() && old != null)) {
        out.field(name);
        try {
          value(old, shown.get(key), given.get(key), inner);
        } catch (UnwritableException e) {
          throw e.under(FieldPath.spell(name));
        }
      } else if (place.declares(key) && twinsOf(name, stored).findAny().isPresent()) {
        // Without an explicit null, the column would now read the twin's value.
        out.field(name).putNull();
      }
    }
    out.end();
  }

  private boolean changes(
      @Nullable EncodedValue shown,
      @Nullable EncodedValue given,
      DeclaredField parent,
      Object step) {
    if (nulls == NullHandling.KEEP && parent.hasMembers() && isMissing(given)) {
      return false;
    }
    return !Objects.equals(shown, given) || parent.below(step).isCleared();
  }

  private static String storedKey(
      String key, Map<String, EncodedValue> stored, Set<String> claimed, DeclaredField place) {
    if (stored.containsKey(key) || !place.declares(key)) {
      return key;
    }
    List<String> twins = twinsOf(key, stored).collect(Collectors.toList());
    return twins.size() == 1 && !claimed.contains(twins.get(0)) ? twins.get(0) : key;
  }

  private static Stream<String> twinsOf(String key, Map<String, EncodedValue> stored) {
    String folded = FieldNames.fold(key);
    return stored.keySet().stream()
        .filter(other -> !other.equals(key) && FieldNames.fold(other).equals(folded));
  }

  private void value(
      @Nullable EncodedValue stored,
      @Nullable EncodedValue shown,
      @Nullable EncodedValue given,
      DeclaredField place) {
    if (stored == null || stored.isNull()) {
      copy(given);
    } else if (place.isOnPaths()) {
      onPaths(stored, shown, given, place);
    } else if (given != null && given.isMap() && stored.isMap()) {
      out.putMap();
      fields(stored.fields(), fieldsOf(shown), given.fields(), place);
    } else if (given != null && given.isArray() && shown != null && shown.isArray()) {
      // A lone value is shown as an array of one.
      elements(
          stored.isArray() ? stored.elements() : Collections.singletonList(stored),
          shown.elements(),
          given.elements(),
          place.below(0));
    } else {
      copy(given);
    }
  }

  /**
   * Maps each shown key to its stored spelling where they differ, as when a MAP with INT keys shows
   * the key "01" as 1.
   */
  private static Map<String, String> spellings(Set<String> stored, Set<String> shown) {
    List<String> converted =
        shown.stream().filter(key -> !stored.contains(key)).collect(Collectors.toList());
    List<String> hidden =
        stored.stream().filter(key -> !shown.contains(key)).collect(Collectors.toList());
    if (!converted.isEmpty() && converted.size() != hidden.size()) {
      throw new UnwritableException(
          "some of its keys convert and others do not. Change it through a map with STRING keys");
    }
    // A map is shown in its stored order.
    return IntStream.range(0, converted.size())
        .boxed()
        .collect(Collectors.toMap(converted::get, hidden::get));
  }

  private void onPaths(
      EncodedValue stored,
      @Nullable EncodedValue shown,
      @Nullable EncodedValue given,
      DeclaredField place) {
    if (place.isIndexed() && stored.isArray()) {
      indexed(stored.elements(), elementsOf(shown), elementsOf(given), place);
    } else if (!place.isIndexed() && stored.isMap()) {
      out.putMap();
      fields(stored.fields(), fieldsOf(shown), fieldsOf(given), place);
    } else if (isMissing(given)) {
      copy(stored);
    } else {
      throw new UnwritableException(
          "a column's path leads through it, but it holds a value of another kind, which would be"
              + " lost");
    }
  }

  private void indexed(
      List<EncodedValue> stored,
      List<EncodedValue> shown,
      List<EncodedValue> given,
      DeclaredField place) {
    out.putArray();
    for (int i = 0; i < Math.max(stored.size(), given.size()); i++) {
      out.element();
      if (place.steps().contains(i) && changes(at(shown, i), at(given, i), place, i)) {
        value(at(stored, i), at(shown, i), at(given, i), place.below(i));
      } else {
        copy(at(stored, i));
      }
    }
    out.end();
  }

  /**
   * A given element that equals a shown one keeps its stored form, even if it has moved. Any other
   * is merged with the element at its index, provided that the array has kept its length and that
   * element is not used elsewhere. Otherwise it is written as given.
   */
  private void elements(
      List<EncodedValue> stored,
      List<EncodedValue> shown,
      List<EncodedValue> given,
      DeclaredField place) {
    int[] origins = originsOf(given, shown);
    BitSet kept = new BitSet();
    IntStream.of(origins).filter(origin -> origin >= 0).forEach(kept::set);
    out.putArray();
    for (int i = 0; i < given.size(); i++) {
      out.element();
      if (origins[i] >= 0) {
        copy(at(stored, origins[i]));
      } else if (given.size() == shown.size() && !kept.get(i)) {
        value(at(stored, i), shown.get(i), given.get(i), place);
      } else {
        copy(given.get(i));
      }
    }
    out.end();
  }

  /** For each given element, the index of an equal one that was shown, each once; else -1. */
  private static int[] originsOf(List<EncodedValue> given, List<EncodedValue> shown) {
    boolean inPlace = given.size() == shown.size();
    Map<EncodedValue, Deque<Integer>> moved = new HashMap<>();
    for (int i = 0; i < shown.size(); i++) {
      if (!inPlace || !shown.get(i).equals(given.get(i))) {
        moved.computeIfAbsent(shown.get(i), element -> new ArrayDeque<>()).add(i);
      }
    }
    int[] origins = new int[given.size()];
    for (int i = 0; i < origins.length; i++) {
      Deque<Integer> candidates = moved.get(given.get(i));
      if (inPlace && shown.get(i).equals(given.get(i))) {
        origins[i] = i;
      } else {
        origins[i] = candidates == null || candidates.isEmpty() ? -1 : candidates.remove();
      }
    }
    return origins;
  }

  private void copy(@Nullable EncodedValue value) {
    if (value == null) {
      out.putNull();
    } else {
      value.copyTo(out);
    }
  }

  private static boolean isMissing(@Nullable EncodedValue value) {
    return value == null || value.isNull();
  }

  private static @Nullable EncodedValue at(List<EncodedValue> elements, int index) {
    return index < elements.size() && !elements.get(index).isNull() ? elements.get(index) : null;
  }

  private static Map<String, EncodedValue> fieldsOf(@Nullable EncodedValue value) {
    return value != null && value.isMap() ? value.fields() : Collections.emptyMap();
  }

  private static List<EncodedValue> elementsOf(@Nullable EncodedValue value) {
    return value != null && value.isArray() ? value.elements() : Collections.emptyList();
  }
}
