package io.hiveojai.store.mongodb.commit;

import io.hiveojai.store.mongodb.bson.BsonDocuments;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** The fewest fields to set or remove, at any depth, that turn one document into another. */
final class FieldUpdate {
  private static final BsonValue REMOVE = new BsonString("$$REMOVE");

  private final BsonDocument assignments = new BsonDocument();
  private final @Nullable WriteGuard guard;

  private FieldUpdate(@Nullable WriteGuard guard) {
    this.guard = guard;
  }

  /**
   * Returns an update pipeline, because the operator $set would sort new fields by name. It is
   * empty if nothing changes, and null if no path can name a top-level field that changes.
   *
   * @param guard is told to require the old value of each field that changes
   */
  static @Nullable List<Bson> between(
      BsonDocument from, BsonDocument to, @Nullable WriteGuard guard) {
    if (!hasPlainChanges(from, to)) {
      return null;
    }
    FieldUpdate update = new FieldUpdate(guard);
    update.addMembers("", from, to);
    return update.assignments.isEmpty()
        ? Collections.emptyList()
        : Collections.singletonList(new BsonDocument("$set", update.assignments));
  }

  private void addMembers(String parent, BsonDocument from, BsonDocument to) {
    for (String key : changedKeys(from, to)) {
      String path = WriteGuard.below(parent, key);
      BsonValue old = from.get(key);
      BsonValue value = to.get(key);
      if (old != null && value != null && canChangeMembers(old, value)) {
        if (guard != null) {
          guard.requireType(path, "object");
        }
        addMembers(path, old.asDocument(), value.asDocument());
      } else {
        if (guard != null) {
          guard.requireValue(path, old);
        }
        assignments.put(path, value == null ? REMOVE : WriteGuard.literal(value));
      }
    }
  }

  /** Whether setting single members gives the right order: old ones stay, and new ones follow. */
  private static boolean canChangeMembers(BsonValue old, BsonValue value) {
    if (!old.isDocument() || !value.isDocument()) {
      return false;
    }
    List<String> order =
        new ArrayList<>(ThreeWayMerge.keysOf(old.asDocument(), value.asDocument()));
    order.retainAll(value.asDocument().keySet());
    return order.equals(new ArrayList<>(value.asDocument().keySet()))
        && hasPlainChanges(old.asDocument(), value.asDocument());
  }

  private static boolean hasPlainChanges(BsonDocument from, BsonDocument to) {
    return changedKeys(from, to).stream().allMatch(BsonDocuments::isPlainKey);
  }

  private static List<String> changedKeys(BsonDocument from, BsonDocument to) {
    return ThreeWayMerge.keysOf(from, to).stream()
        .filter(key -> !Objects.equals(from.get(key), to.get(key)))
        .collect(Collectors.toList());
  }
}
