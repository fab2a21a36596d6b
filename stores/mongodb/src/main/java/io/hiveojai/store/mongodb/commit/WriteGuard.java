package io.hiveojai.store.mongodb.commit;

import com.mongodb.MongoException;
import com.mongodb.client.MongoDatabase;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.mongodb.bson.BsonDocuments;
import io.hiveojai.store.mongodb.connection.MongoErrors;
import io.hiveojai.store.mongodb.id.BsonIds;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * The condition of one write on a server without transactions. If it does not hold, the statement
 * fails with an error. Matching nothing would not do, because a bulk write does not tell which of
 * its statements had no match.
 */
final class WriteGuard {
  /** Raises an error. It reads the document, so that the server cannot evaluate it early. */
  private static final BsonValue FAILURE = BsonDocument.parse("{$toInt: {$type: '$_id'}}");

  private static final int CONVERSION_FAILURE = 241;
  private static final String HASH = "$toHashedIndexKey";

  private final BsonArray conditions = new BsonArray();
  private final boolean collated;
  private final @Nullable MongoDatabase hashing;

  /**
   * @param hashing the database that hashes long values, if the statement has no room for them
   */
  WriteGuard(BsonValue deadline, boolean collated, @Nullable MongoDatabase hashing) {
    conditions.add(deadline);
    this.collated = collated;
    this.hashing = hashing;
  }

  /** An expression that is true if the condition holds, and fails otherwise. */
  static BsonDocument require(BsonValue condition) {
    return call("$cond", condition, BsonBoolean.TRUE, FAILURE);
  }

  /** Whether a statement failed because its guard's condition did not hold. */
  static boolean stopped(MongoException failure) {
    return MongoErrors.codeOf(failure) == CONVERSION_FAILURE;
  }

  static BsonDocument call(String operator, BsonValue... arguments) {
    return new BsonDocument(operator, new BsonArray(Arrays.asList(arguments)));
  }

  static BsonDocument literal(BsonValue value) {
    return new BsonDocument("$literal", value);
  }

  /** The query for the document with an id, which fails unless the conditions hold. */
  BsonDocument queryFor(BsonValue id) {
    return BsonIds.is(id).append("$expr", require(new BsonDocument("$and", conditions)));
  }

  /** An expression for a value, which fails unless the conditions hold. */
  BsonDocument guarding(BsonValue value) {
    return call("$cond", new BsonDocument("$and", conditions), literal(value), FAILURE);
  }

  /**
   * Requires that an upsert found no document, in which case its pipeline sees only the id. A
   * document whose id is equal only by collation passes here, and the server then refuses it.
   */
  void requireAbsent(BsonValue id) {
    BsonValue isBare = call("$eq", field(""), literal(new BsonDocument(FieldNames.ID, id)));
    conditions.add(
        call(
            "$or", isBare, call("$ne", call(HASH, field(FieldNames.ID)), call(HASH, literal(id)))));
  }

  /** Requires a value at the path, or none if it is null. The empty path is the document. */
  void requireValue(String path, @Nullable BsonValue value) {
    if (value == null) {
      requireType(path, "missing");
    } else if (hashing != null && !value.isNumber()) {
      Bson given = call("$documents", new BsonDocument("hash", call(HASH, literal(value))));
      BsonDocument hashed =
          hashing.aggregate(Collections.singletonList(given), BsonDocument.class).first();
      conditions.add(
          call("$eq", call(HASH, field(path)), Objects.requireNonNull(hashed).getInt64("hash")));
    } else {
      conditions.add(call("$eq", field(path), literal(value)));
      if (collated) {
        // $eq follows the collation, which may ignore a change of case. The hash does not.
        conditions.add(call("$eq", call(HASH, field(path)), call(HASH, literal(value))));
      }
    }
  }

  void requireType(String path, String type) {
    conditions.add(call("$eq", call("$type", field(path)), new BsonString(type)));
  }

  /** Requires that the parts of the value which the projection reads are unchanged. */
  void requireRead(String path, BsonValue value, Projection read) {
    if (read.equals(Projection.ALL)
        || !value.isDocument()
        || value.asDocument().keySet().stream()
            .anyMatch(key -> read.within(key) != null && !BsonDocuments.isPlainKey(key))) {
      requireValue(path, value);
      return;
    }
    requireType(path, "object");
    // An absent field could appear in any letter case, so the list of keys must stay the same.
    BsonArray keys = new BsonArray();
    value.asDocument().keySet().forEach(key -> keys.add(new BsonString(key)));
    BsonDocument keysNow =
        new BsonDocument("input", call("$objectToArray", field(path)))
            .append("in", new BsonString("$$this.k"));
    conditions.add(call("$eq", new BsonDocument("$map", keysNow), literal(keys)));
    for (Map.Entry<String, BsonValue> member : value.asDocument().entrySet()) {
      Projection inner = read.within(member.getKey());
      if (inner != null) {
        requireRead(below(path, member.getKey()), member.getValue(), inner);
      }
    }
  }

  static String below(String path, String key) {
    return path.isEmpty() ? key : path + "." + key;
  }

  private static BsonValue field(String path) {
    return new BsonString(path.isEmpty() ? "$$ROOT" : "$" + path);
  }
}
