package io.hiveojai.store.mongodb.bson;

import io.hiveojai.store.mongodb.id.BsonIds;
import java.util.HashMap;
import java.util.Map;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/**
 * Keeps the BSON types of the values that a write leaves unchanged. Reading loses some types: an
 * ObjectId reads as text, and would otherwise be written back as a string.
 */
public final class BsonTypePreserver {
  private BsonTypePreserver() {}

  /**
   * Returns the edited value, with the stored one's types wherever it is unchanged.
   *
   * @param reread what the stored value becomes if it is read and written back unchanged
   */
  public static BsonValue apply(BsonValue stored, BsonValue reread, BsonValue edited) {
    if (reread.equals(edited)) {
      return stored;
    }
    if (stored.isDocument() && edited.isDocument()) {
      BsonDocument typed = new BsonDocument();
      for (Map.Entry<String, BsonValue> member : edited.asDocument().entrySet()) {
        String key = member.getKey();
        BsonValue old = stored.asDocument().get(key);
        BsonValue value = member.getValue();
        typed.put(key, old == null ? value : apply(old, reread.asDocument().get(key, old), value));
      }
      return typed;
    }
    if (stored.isArray() && edited.isArray()) {
      return applyToElements(stored.asArray(), reread.asArray(), edited.asArray());
    }
    BsonValue reference =
        stored.isObjectId() && edited.isString()
            ? BsonIds.objectIdOf(edited.asString().getValue())
            : null;
    return reference == null ? edited : reference;
  }

  /** Matches elements by value before position, because an edit may have moved them. */
  private static BsonArray applyToElements(BsonArray stored, BsonArray reread, BsonArray edited) {
    Map<BsonValue, Integer> places = new HashMap<>();
    for (int i = 0; i < reread.size(); i++) {
      places.putIfAbsent(reread.get(i), i);
    }
    BsonArray typed = new BsonArray();
    for (int i = 0; i < edited.size(); i++) {
      BsonValue element = edited.get(i);
      int from =
          i < reread.size() && reread.get(i).equals(element) ? i : places.getOrDefault(element, i);
      typed.add(
          from < stored.size() ? apply(stored.get(from), reread.get(from), element) : element);
    }
    return typed;
  }
}
