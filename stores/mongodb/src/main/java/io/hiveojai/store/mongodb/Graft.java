package io.hiveojai.store.mongodb;

import java.util.HashMap;
import java.util.Map;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/** Gives a document that replaces another the BSON types of the values that have not changed. */
final class Graft {
  private Graft() {}

  /** {@code shown} is what the stored value becomes if it is read and written back. */
  static BsonValue of(BsonValue stored, BsonValue shown, BsonValue edited) {
    if (shown.equals(edited)) {
      return stored;
    }
    if (stored.isDocument() && edited.isDocument()) {
      BsonDocument grafted = new BsonDocument();
      for (Map.Entry<String, BsonValue> member : edited.asDocument().entrySet()) {
        String key = member.getKey();
        BsonValue old = stored.asDocument().get(key);
        BsonValue value = member.getValue();
        grafted.put(key, old == null ? value : of(old, shown.asDocument().get(key, old), value));
      }
      return grafted;
    }
    if (stored.isArray() && edited.isArray()) {
      return ofElements(stored.asArray(), shown.asArray(), edited.asArray());
    }
    BsonValue reference =
        stored.isObjectId() && edited.isString()
            ? Ids.objectIdOf(edited.asString().getValue())
            : null;
    return reference == null ? edited : reference;
  }

  /** An element may have moved. */
  private static BsonArray ofElements(BsonArray stored, BsonArray shown, BsonArray edited) {
    Map<BsonValue, Integer> places = new HashMap<>();
    for (int i = 0; i < shown.size(); i++) {
      places.putIfAbsent(shown.get(i), i);
    }
    BsonArray grafted = new BsonArray();
    for (int i = 0; i < edited.size(); i++) {
      BsonValue element = edited.get(i);
      int from =
          i < shown.size() && shown.get(i).equals(element) ? i : places.getOrDefault(element, i);
      grafted.add(from < stored.size() ? of(stored.get(from), shown.get(from), element) : element);
    }
    return grafted;
  }
}
