package io.hiveojai.store.mongodb.id;

import com.mongodb.client.MongoCollection;
import io.hiveojai.document.FieldNames;
import io.hiveojai.store.id.IdType;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** The groups of BSON types within which MongoDB compares ids. */
public enum BsonIdKind {
  STRING(BsonType.STRING, BsonType.SYMBOL),
  OBJECT_ID(BsonType.OBJECT_ID),
  NUMBER(BsonType.INT32, BsonType.INT64, BsonType.DOUBLE, BsonType.DECIMAL128),
  BINARY(BsonType.BINARY),
  DATE(BsonType.DATE_TIME),
  OBJECT(BsonType.DOCUMENT),

  /** These do not compare with each other. */
  OTHER(
      BsonType.BOOLEAN,
      BsonType.NULL,
      BsonType.TIMESTAMP,
      BsonType.JAVASCRIPT,
      BsonType.JAVASCRIPT_WITH_SCOPE,
      BsonType.DB_POINTER,
      BsonType.MIN_KEY,
      BsonType.MAX_KEY);

  @SuppressWarnings("ImmutableEnumChecker")
  public // It is never changed.
  final List<BsonType> types;

  BsonIdKind(BsonType... types) {
    this.types = Collections.unmodifiableList(Arrays.asList(types));
  }

  public static BsonIdKind of(BsonValue id) {
    return Arrays.stream(values())
        .filter(kind -> kind.types.contains(id.getBsonType()))
        .findAny()
        .orElse(OTHER);
  }

  public static BsonIdKind of(IdType type) {
    return type == IdType.STRING ? STRING : BINARY;
  }

  /** Returns the kinds of the collection's ids, with one index look-up for each and one more. */
  public static EnumSet<BsonIdKind> allIn(MongoCollection<RawBsonDocument> collection) {
    EnumSet<BsonIdKind> kinds = EnumSet.noneOf(BsonIdKind.class);
    for (BsonValue id;
        kinds.size() < values().length
            && (id = anyId(collection, matching(EnumSet.complementOf(kinds)))) != null; ) {
      if (!kinds.add(of(id))) {
        break;
      }
    }
    return kinds;
  }

  /** Infers the id type of a collection that does not record it. Null if it is empty. */
  public static @Nullable IdType idTypeIn(MongoCollection<RawBsonDocument> collection) {
    BsonValue any = anyId(collection, new BsonDocument());
    if (any == null) {
      return null;
    }
    return BsonIds.isPlainBinary(any) && allIn(collection).size() == 1
        ? IdType.BINARY
        : IdType.STRING;
  }

  public static Bson matching(Collection<BsonIdKind> kinds) {
    return ofTypes(FieldNames.ID, kinds.stream().flatMap(kind -> kind.types.stream()));
  }

  public static Bson ofTypes(String field, Stream<BsonType> types) {
    // $type knows MinKey as -1, and the driver as 255.
    BsonArray codes =
        new BsonArray(
            types.map(type -> new BsonInt32((byte) type.getValue())).collect(Collectors.toList()));
    return new BsonDocument(field, new BsonDocument("$type", codes));
  }

  private static @Nullable BsonValue anyId(
      MongoCollection<RawBsonDocument> collection, Bson filter) {
    RawBsonDocument found = collection.find(filter).projection(BsonIds.ID_ONLY).first();
    return found == null ? null : found.get(FieldNames.ID);
  }
}
