package io.hiveojai.store.mongodb.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mongodb.client.model.Filters;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.Condition;
import io.hiveojai.store.filter.FieldTest;
import io.hiveojai.store.mongodb.bson.BsonDocuments;
import io.hiveojai.store.mongodb.catalog.CollectionTable;
import io.hiveojai.store.mongodb.id.BsonIdKind;
import io.hiveojai.store.mongodb.id.BsonIds;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.bson.BsonBoolean;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonInt64;
import org.bson.BsonString;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/**
 * Translates a condition into a query that an index can serve. The query also finds every document
 * whose value might pass once it is converted, or whose key might have another letter case.
 */
final class ConditionQueries {
  static final Bson ALL = new BsonDocument();

  private static final int MOST_RANGES = 100;
  private static final long EXACT_IN_A_DOUBLE = 1L << 53;
  private static final long MILLIS_PER_DAY = 86_400_000;
  private static final long NANOS_PER_MILLI = 1_000_000;

  /** The types that are never read as a STRING. */
  private static final Set<BsonType> NOT_TEXT =
      EnumSet.of(
          BsonType.INT32,
          BsonType.INT64,
          BsonType.DOUBLE,
          BsonType.DECIMAL128,
          BsonType.BOOLEAN,
          BsonType.DATE_TIME,
          BsonType.DOCUMENT,
          BsonType.ARRAY);

  private final boolean collated;
  private final Collection<String> knownKeys;

  ConditionQueries(CollectionTable table, Collection<String> knownKeys) {
    collated = table.isCollated();
    this.knownKeys = knownKeys;
  }

  static Bson allOf(Bson... parts) {
    List<Bson> real =
        Arrays.stream(parts).filter(part -> !part.equals(ALL)).collect(Collectors.toList());
    return real.isEmpty() ? ALL : Filters.and(real);
  }

  /** Null if the bytes are not UTF-8, as the bound above a prefix may not be. */
  static @Nullable BsonString textOf(byte[] utf8) {
    String text = new String(utf8, UTF_8);
    return Arrays.equals(text.getBytes(UTF_8), utf8) ? new BsonString(text) : null;
  }

  Bson of(Condition condition) {
    return conjunction(
        condition.fold(
            Collections::singletonList,
            ConditionQueries::concat,
            any -> Collections.singletonList(anyOf(any))));
  }

  private static List<Object> concat(List<List<Object>> lists) {
    return lists.stream().flatMap(List::stream).collect(Collectors.toList());
  }

  private Bson anyOf(List<List<Object>> alternatives) {
    List<Bson> parts = alternatives.stream().map(this::conjunction).collect(Collectors.toList());
    return parts.contains(ALL) ? ALL : Filters.or(parts);
  }

  /**
   * Combines FieldTests and finished queries. The tests of one field are translated together, so
   * that an index scan gets both ends of a range.
   */
  private Bson conjunction(List<Object> parts) {
    List<Bson> all = new ArrayList<>();
    Map<List<Object>, List<FieldTest>> byField = new LinkedHashMap<>();
    for (Object part : parts) {
      if (part instanceof Bson) {
        all.add((Bson) part);
      } else {
        FieldTest test = (FieldTest) part;
        byField
            .computeIfAbsent(
                Arrays.asList(test.path(), test.shape(), test.isStrict()),
                field -> new ArrayList<>())
            .add(test);
      }
    }
    byField.values().forEach(tests -> all.add(ofField(tests)));
    return allOf(all.toArray(new Bson[0]));
  }

  private Bson ofField(List<FieldTest> tests) {
    List<String> path = tests.get(0).path();
    if (!path.stream().allMatch(BsonDocuments::isPlainKey) || path.get(0).equals(FieldNames.ID)) {
      return ALL;
    }
    String exact = String.join(".", path);
    if (tests.get(0).isStrict()) {
      return at(exact, tests, null);
    }
    // A document without the exact key may have it in another letter case, so it must be sent.
    // If the collection is known to use one such spelling, the server tests that too.
    for (String key : path.size() == 1 ? knownKeys : Collections.<String>emptyList()) {
      if (BsonDocuments.isPlainKey(key)
          && !key.equals(exact)
          && FieldNames.fold(key).equals(FieldNames.fold(exact))) {
        return at(exact, tests, at(key, tests, ALL));
      }
    }
    return at(exact, tests, ALL);
  }

  /**
   * Matches a value that passes or needs converting. An absent value matches if its document
   * matches {@code ifAbsent}, and never if that is null.
   */
  private Bson at(String field, List<FieldTest> tests, @Nullable Bson ifAbsent) {
    List<Bson> own = new ArrayList<>();
    Set<BsonType> others =
        EnumSet.complementOf(
            EnumSet.of(BsonType.END_OF_DOCUMENT, BsonType.NULL, BsonType.UNDEFINED));
    for (FieldTest test : tests) {
      Bson passing = passing(field, test);
      if (!passing.equals(ALL)) {
        own.add(passing);
        others.removeAll(decidedBy(test));
      }
    }
    if (own.isEmpty()) {
      return ALL;
    }
    if (tests.stream().allMatch(test -> test.shape().type() == Type.STRING && !isRange(test))) {
      others.remove(BsonType.OBJECT_ID);
    }
    FieldTest first = tests.get(0);
    if (first.isStrict()) {
      others.removeIf(type -> first.shape().type() != Type.STRING || NOT_TEXT.contains(type));
    }
    List<Bson> any = new ArrayList<>();
    any.add(Filters.and(own));
    if (!others.isEmpty()) {
      any.add(BsonIdKind.ofTypes(field, others.stream()));
    }
    if (ifAbsent != null) {
      any.add(allOf(Filters.eq(field, null), ifAbsent));
    }
    if (first.shape().type() == Type.DOUBLE || (first.isStrict() && isRange(first))) {
      any.add(Filters.eq(field, Double.NaN));
    }
    return Filters.or(any);
  }

  /**
   * The BSON types that the server can judge: such a value passes only if {@link #passing} finds
   * it. Arrays are among them where possible, because no index can select arrays by type.
   */
  private static List<BsonType> decidedBy(FieldTest test) {
    List<BsonType> types = new ArrayList<>();
    Type type = test.shape().type();
    if (type != Type.STRING || !mayPassArray(test)) {
      types.add(BsonType.ARRAY);
    }
    if (type == Type.STRING) {
      types.addAll(BsonIdKind.STRING.types);
    } else if (type == Type.BOOLEAN) {
      types.add(BsonType.BOOLEAN);
    } else {
      types.addAll(
          (type == Type.DATE || type == Type.TIMESTAMP ? BsonIdKind.DATE : BsonIdKind.NUMBER)
              .types);
    }
    return types;
  }

  /** An array reads as its JSON text, so it can pass only a test that admits a leading [. */
  private static boolean mayPassArray(FieldTest test) {
    List<Integer> firsts =
        test.values().stream()
            .map(value -> ((byte[]) value).length == 0 ? 0 : ((byte[]) value)[0] & 0xFF)
            .collect(Collectors.toList());
    if (test.comparison() == Comparison.IN) {
      return firsts.contains((int) '[');
    }
    return isUpperBound(test) ? firsts.get(0) >= '[' : firsts.get(0) <= '[';
  }

  private static boolean isRange(FieldTest test) {
    return isUpperBound(test)
        || test.comparison() == Comparison.GREATER
        || test.comparison() == Comparison.AT_LEAST;
  }

  private static boolean isUpperBound(FieldTest test) {
    return test.comparison() == Comparison.LESS || test.comparison() == Comparison.AT_MOST;
  }

  /** Finds at least the values of the test's own type that pass. */
  private Bson passing(String field, FieldTest test) {
    Comparison how = test.comparison();
    boolean isText = test.shape().type() == Type.STRING;
    if (how != Comparison.IN && (!isRange(test) || (isText && collated))) {
      return ALL;
    }
    List<BsonValue> points = new ArrayList<>();
    List<Bson> ranges = new ArrayList<>();
    for (Object value : test.values()) {
      BsonValue low = bound(test.shape(), value, -1);
      BsonValue high = bound(test.shape(), value, 1);
      if (low == null || high == null) {
        return ALL;
      }
      if (how != Comparison.IN) {
        return isUpperBound(test) ? Filters.lte(field, high) : Filters.gte(field, low);
      }
      if (!low.equals(high)) {
        ranges.add(Filters.and(Filters.gte(field, low), Filters.lte(field, high)));
        continue;
      }
      points.add(low);
      BsonValue objectId = isText ? BsonIds.objectIdOf(low.asString().getValue()) : null;
      if (objectId != null) {
        points.add(objectId);
      }
    }
    ranges.add(Filters.in(field, points));
    return ranges.size() > MOST_RANGES ? ALL : Filters.or(ranges);
  }

  /** The lowest (-1) or highest (1) stored value that might read as this one; null if unknown. */
  private static @Nullable BsonValue bound(Shape shape, Object value, int side) {
    double outward = side * Double.POSITIVE_INFINITY;
    switch (shape.type()) {
      case STRING:
        return textOf((byte[]) value);
      case BOOLEAN:
        return BsonBoolean.valueOf((Long) value != 0);
      case BYTE:
      case SHORT:
      case INT:
      case LONG:
        long whole = (Long) value;
        return whole > -EXACT_IN_A_DOUBLE && whole < EXACT_IN_A_DOUBLE
            ? new BsonInt64(whole)
            : new BsonDouble(Math.nextAfter(Math.nextAfter((double) whole, outward), outward));
      case DOUBLE:
        return new BsonDouble(Math.nextAfter((Double) value, outward));
      case DECIMAL:
        BigDecimal beyond =
            BigDecimal.valueOf((Long) value, shape.scale())
                .add(BigDecimal.valueOf(side, shape.scale()));
        // A stored double reads as its shortest spelling, which is not quite its value.
        return new BsonDouble(Math.nextAfter(beyond.doubleValue(), outward));
      case DATE:
        return new BsonDateTime((Long) value * MILLIS_PER_DAY);
      case TIMESTAMP:
        return new BsonDateTime(Math.floorDiv((Long) value, NANOS_PER_MILLI));
      default:
        return null;
    }
  }
}
