package io.hiveojai.driver.foreign;

import io.hiveojai.document.FieldNames;
import io.hiveojai.driver.tree.NullValue;
import io.hiveojai.driver.tree.OjaiValues;
import io.hiveojai.driver.tree.ValueTrees;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ojai.FieldPath;
import org.ojai.Value;
import org.ojai.store.Connection;
import org.ojai.store.DocumentMutation;
import org.ojai.store.QueryCondition;

/**
 * The fields of one document that a write has read, and that must be unchanged when the write is
 * sent. Immutable.
 */
final class ExpectedFields {
  private static final String NAMES = "names";
  private static final String READ = "read";

  /** The top-level fields that matter. */
  private final List<Object> names;

  /** Null if there was no document. */
  private final @Nullable Map<String, Object> read;

  private ExpectedFields(List<Object> names, @Nullable Map<String, Object> read) {
    this.names = names;
    this.read = read;
  }

  /**
   * Expects the fields that an edit depends on, and those that it changes.
   *
   * @param edited null for a deletion, and for a check that writes nothing
   */
  static ExpectedFields of(
      byte @Nullable [] stored, byte @Nullable [] edited, List<List<String>> dependencies) {
    if (stored == null) {
      return new ExpectedFields(Collections.emptyList(), null);
    }
    Map<String, Object> read = ValueTrees.decode(stored);
    Set<Object> names = new LinkedHashSet<>();
    for (List<String> path : dependencies) {
      names.addAll(path.subList(0, Math.min(1, path.size())));
      // Hive's names match in any letter case.
      read.keySet().stream()
          .filter(
              key -> path.isEmpty() || FieldNames.fold(key).equals(FieldNames.fold(path.get(0))))
          .forEach(names::add);
    }
    if (edited != null) {
      names.addAll(differences(read, ValueTrees.decode(edited)));
    }
    names.remove(FieldNames.ID);
    return new ExpectedFields(new ArrayList<>(names), read);
  }

  /** Reads what {@link #addTo} has put into a staged entry. Returns null if there is nothing. */
  static @Nullable ExpectedFields in(Map<String, Object> entry) {
    Object names = entry.get(NAMES);
    Object read = entry.get(READ);
    return names == null
        ? null
        : new ExpectedFields(
            ValueTrees.list(names),
            read == null ? null : ValueTrees.decode(ValueTrees.bytes(read)));
  }

  void addTo(Map<String, Object> entry) {
    entry.put(NAMES, names);
    if (read != null) {
      entry.put(READ, ByteBuffer.wrap(ValueTrees.encode(read)));
    }
  }

  boolean expectsNoDocument() {
    return read == null;
  }

  boolean isMetBy(byte @Nullable [] stored) {
    if (stored == null || read == null) {
      return stored == null && read == null;
    }
    return Collections.disjoint(names, differences(read, ValueTrees.decode(stored)));
  }

  /** {@link #isMetBy} as a condition for the driver to test. The document must have existed. */
  QueryCondition condition(Connection connection) {
    QueryCondition all = connection.newCondition().and().exists(FieldNames.ID);
    for (Object name : names) {
      FieldPath path = OjaiValues.pathOf((String) name);
      Object value = Objects.requireNonNull(read).get(name);
      if (value == null) {
        all.notExists(path);
      } else if (value == NullValue.VALUE) {
        all.typeOf(path, Value.Type.NULL);
      } else if (value instanceof Map) {
        all.equals(path, OjaiValues.toValue(value).getMap());
      } else if (value instanceof List) {
        all.equals(path, OjaiValues.toValue(value).getList());
      } else {
        all.in(path, Collections.singletonList(OjaiValues.toValue(value).getObject()));
      }
    }
    return all.close().build();
  }

  /** Changes only the fields in which the edited document differs. Null if there are none. */
  @Nullable DocumentMutation mutationTo(byte[] edited, Connection connection) {
    Map<String, Object> fields = ValueTrees.decode(edited);
    Set<String> changed = differences(Objects.requireNonNull(read), fields);
    DocumentMutation mutation = connection.newMutation();
    for (String name : changed) {
      Object value = fields.get(name);
      if (value == null) {
        mutation.delete(OjaiValues.pathOf(name));
      } else {
        mutation.setOrReplace(OjaiValues.pathOf(name), OjaiValues.toValue(value));
      }
    }
    return changed.isEmpty() ? null : mutation;
  }

  private static Set<String> differences(Map<String, Object> left, Map<String, Object> right) {
    Set<String> names = new LinkedHashSet<>(left.keySet());
    names.addAll(right.keySet());
    names.removeIf(name -> Objects.equals(left.get(name), right.get(name)));
    return names;
  }
}
