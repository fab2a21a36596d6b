package io.hiveojai.driver.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Comparators;
import io.hiveojai.store.id.IdRange;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;
import org.ojai.types.ODate;
import org.ojai.types.OInterval;
import org.ojai.types.OTime;

/** Compares value trees. All numeric types are one kind, and each other type is its own. */
public final class ValueOrder {
  private static final Comparator<Iterable<Object>> LISTS =
      Comparators.lexicographical(ValueOrder::compare);

  private ValueOrder() {}

  public static boolean areOfOneKind(@Nullable Object left, Object right) {
    return left != null && kindOf(left) == kindOf(right);
  }

  /** Orders by kind first, with an absent value lowest. Maps are equal in any order of keys. */
  public static int compare(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      return Boolean.compare(left != null, right != null);
    }
    Type kind = kindOf(left);
    if (kind != kindOf(right)) {
      return kind.compareTo(kindOf(right));
    }
    switch (kind) {
      case NULL:
        return 0;
      case BOOLEAN:
        return Boolean.compare((Boolean) left, (Boolean) right);
      case STRING:
        return IdRange.compare(((String) left).getBytes(UTF_8), ((String) right).getBytes(UTF_8));
      case BINARY:
        return IdRange.compare(ValueTrees.bytes(left), ValueTrees.bytes(right));
      case DATE:
        return Integer.compare(
            ((ODate) left).toDaysSinceEpoch(), ((ODate) right).toDaysSinceEpoch());
      case TIME:
        return ((OTime) left).compareTo((OTime) right);
      case TIMESTAMP:
        // An application sees only milliseconds, and must find a time by what it has read.
        return Long.compare(((Instant) left).toEpochMilli(), ((Instant) right).toEpochMilli());
      case INTERVAL:
        return Long.compare(
            ((OInterval) left).getTimeInMillis(), ((OInterval) right).getTimeInMillis());
      case ARRAY:
        return LISTS.compare(ValueTrees.list(left), ValueTrees.list(right));
      case MAP:
        return LISTS.compare(entriesOf(left), entriesOf(right));
      default:
        return TreeNumbers.compare((Number) left, (Number) right);
    }
  }

  private static Type kindOf(Object value) {
    return value instanceof Number ? Type.DECIMAL : ValueTrees.typeOf(value);
  }

  private static List<Object> entriesOf(Object map) {
    List<Object> entries = new ArrayList<>();
    new TreeMap<>(ValueTrees.map(map))
        .forEach((key, value) -> Collections.addAll(entries, key, value));
    return entries;
  }
}
