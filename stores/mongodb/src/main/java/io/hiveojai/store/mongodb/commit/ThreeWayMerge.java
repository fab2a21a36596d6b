package io.hiveojai.store.mongodb.commit;

import io.hiveojai.document.projection.Projection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * Carries the difference between two versions of a document over to a third, which another program
 * has made from the first. Where both changed a value, theirs stays. An absent value is null.
 */
final class ThreeWayMerge {
  private boolean clashed;

  /** Whether two values agree in all that is read of them. A null projection reads nothing. */
  static boolean agree(
      @Nullable BsonValue left, @Nullable BsonValue right, @Nullable Projection read) {
    if (read == null || Objects.equals(left, right)) {
      return true;
    }
    if (left == null || right == null || read.equals(Projection.ALL)) {
      return false;
    }
    if (left.isDocument() && right.isDocument()) {
      BsonDocument one = left.asDocument();
      BsonDocument other = right.asDocument();
      return keysOf(one, other).stream()
          .allMatch(key -> agree(one.get(key), other.get(key), read.within(key)));
    }
    return haveOneLength(left, right)
        && IntStream.range(0, left.asArray().size())
            .allMatch(i -> agree(left.asArray().get(i), right.asArray().get(i), read));
  }

  static Set<String> keysOf(BsonDocument first, BsonDocument second) {
    Set<String> keys = new LinkedHashSet<>(first.keySet());
    keys.addAll(second.keySet());
    return keys;
  }

  /** Whether both sides changed a value. Equal changes count, as they may be two increments. */
  boolean clashed() {
    return clashed;
  }

  BsonDocument documents(
      BsonDocument base, BsonDocument ours, BsonDocument theirs, @Nullable Projection read) {
    BsonDocument merged = new BsonDocument();
    for (String key : keysOf(theirs, ours)) {
      Projection inner = read == null ? null : read.within(key);
      BsonValue value = values(base.get(key), ours.get(key), theirs.get(key), inner);
      if (value != null) {
        merged.put(key, value);
      }
    }
    return merged;
  }

  private @Nullable BsonValue values(
      @Nullable BsonValue base,
      @Nullable BsonValue ours,
      @Nullable BsonValue theirs,
      @Nullable Projection read) {
    if (Objects.equals(base, ours)) {
      return theirs;
    }
    if (Objects.equals(base, theirs)) {
      return ours;
    }
    if (base != null && ours != null && theirs != null) {
      if (base.isDocument() && ours.isDocument() && theirs.isDocument()) {
        return documents(base.asDocument(), ours.asDocument(), theirs.asDocument(), read);
      }
      if (read != null && agree(base, theirs, read) && staysInPlace(base, ours)) {
        BsonArray merged = new BsonArray();
        for (int i = 0; i < base.asArray().size(); i++) {
          BsonValue element =
              values(base.asArray().get(i), ours.asArray().get(i), theirs.asArray().get(i), read);
          merged.add(Objects.requireNonNull(element));
        }
        return merged;
      }
    }
    clashed = true;
    return theirs;
  }

  /** Whether both are arrays, and no element has moved, so that an index names one element. */
  private static boolean staysInPlace(BsonValue base, BsonValue ours) {
    if (!haveOneLength(base, ours)) {
      return false;
    }
    Set<BsonValue> old = new HashSet<>(base.asArray());
    List<BsonValue> edited = ours.asArray();
    return IntStream.range(0, edited.size())
        .allMatch(i -> edited.get(i).equals(base.asArray().get(i)) || !old.contains(edited.get(i)));
  }

  private static boolean haveOneLength(BsonValue left, BsonValue right) {
    return left.isArray() && right.isArray() && left.asArray().size() == right.asArray().size();
  }
}
