package io.hiveojai.store.mongodb.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mongodb.client.model.Filters;
import io.hiveojai.document.FieldNames;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.mongodb.catalog.CollectionTable;
import io.hiveojai.store.mongodb.id.BsonIdKind;
import io.hiveojai.store.mongodb.id.BsonIds;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import org.bson.BsonValue;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** Translates ranges of ids into a query. It may match more, which the reader leaves out. */
final class IdRangeQueries {
  private static final int MOST_RANGES = 100;
  private static final int OBJECT_ID_BITS = 96;

  private IdRangeQueries() {}

  static Bson of(CollectionTable table, IdSet ids) {
    if (ids.isAll() || table.idType() == IdType.BINARY) {
      return ConditionQueries.ALL;
    }
    List<Bson> any = new ArrayList<>();
    any.add(
        BsonIdKind.matching(
            EnumSet.complementOf(EnumSet.of(BsonIdKind.STRING, BsonIdKind.OBJECT_ID))));
    for (IdRange range : (ids.ranges().size() > MOST_RANGES ? ids.hull() : ids).ranges()) {
      byte[] until = range.until();
      any.add(
          table.isCollated()
              ? between(BsonIdKind.STRING, null, null)
              : between(
                  BsonIdKind.STRING,
                  ConditionQueries.textOf(range.from()),
                  until == null ? null : ConditionQueries.textOf(until)));
      BsonValue first = firstObjectIdFrom(range.from());
      if (first != null) {
        any.add(
            between(BsonIdKind.OBJECT_ID, first, until == null ? null : firstObjectIdFrom(until)));
      }
    }
    return Filters.or(any);
  }

  /** The ids of one kind from a value up to another. A null leaves that end open. */
  static Bson between(BsonIdKind kind, @Nullable BsonValue from, @Nullable BsonValue until) {
    Bson lower =
        from == null ? BsonIdKind.matching(EnumSet.of(kind)) : Filters.gte(FieldNames.ID, from);
    if (until == null) {
      return lower;
    }
    // $lt would miss an id of NaN, so the first range is written as "not $gte".
    return Filters.and(
        lower,
        from == null
            ? Filters.not(Filters.gte(FieldNames.ID, until))
            : Filters.lt(FieldNames.ID, until));
  }

  /** The lowest ObjectId whose hex text is not below the bound; null if there is none. */
  private static @Nullable BsonValue firstObjectIdFrom(byte[] bound) {
    BigInteger low = BigInteger.ZERO;
    BigInteger high = BigInteger.ONE.shiftLeft(OBJECT_ID_BITS);
    while (low.compareTo(high) < 0) {
      BigInteger middle = low.add(high).shiftRight(1);
      if (IdRange.compare(hexOf(middle).getBytes(UTF_8), bound) < 0) {
        low = middle.add(BigInteger.ONE);
      } else {
        high = middle;
      }
    }
    return BsonIds.objectIdOf(hexOf(low));
  }

  private static String hexOf(BigInteger number) {
    return String.format("%024x", number);
  }
}
