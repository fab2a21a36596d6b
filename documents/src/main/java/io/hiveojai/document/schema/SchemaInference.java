package io.hiveojai.document.schema;

import io.hiveojai.document.ArraySink;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ojai.Value;
import org.ojai.Value.Type;

/**
 * Infers a schema by counting the types of values in many documents. The instances form a tree like
 * that of the documents: each counts the values at one path, and has a child for each field and one
 * for array elements.
 */
public final class SchemaInference implements ValueSink, ArraySink, MapSink {
  /**
   * A map with more keys than this is taken for a MAP whose keys are data, and not for a STRUCT.
   */
  private static final int MOST_MEMBERS = 200;

  private static final int MOST_FIELDS = 1000;

  /**
   * Recursive documents have new paths without end. Once the tree has this many, a nested map with
   * a new key is taken for a MAP.
   */
  private static final int MOST_PATHS = 50_000;

  /** A field is common if one document in this many has it. */
  private static final int COMMON = 50;

  private final boolean ofDocuments;
  private final @Nullable ScalarStatistics details;
  private final long[] counts = new long[Value.TYPE_CODE_ARRAY + 1];
  private final Map<String, SchemaInference> members = new LinkedHashMap<>();
  private @Nullable SchemaInference elements;
  private @Nullable SchemaInference unlisted;
  private @Nullable String firstUnlistedKey;
  private int wholeDigits;
  private int scale;

  /** The number of paths in the whole tree, which all of its nodes share. */
  private final int[] paths;

  private SchemaInference(boolean ofDocuments, @Nullable ScalarStatistics details, int[] paths) {
    this.paths = paths;
    paths[0]++;
    this.ofDocuments = ofDocuments;
    this.details = details;
  }

  /** Takes each document through {@link #putMap}. */
  public static SchemaInference ofDocuments() {
    return new SchemaInference(true, null, new int[1]);
  }

  /** As {@link #ofDocuments}, but slower, as it also gathers the {@link #details}. */
  public static SchemaInference inDetail() {
    return new SchemaInference(true, new ScalarStatistics(), new int[1]);
  }

  /** Available only if the inference was started with {@link #inDetail}. */
  public ScalarStatistics details() {
    return Objects.requireNonNull(details);
  }

  /** The fields that are worth a column, each in the shape that most of its values have. */
  public Map<String, Shape> commonFields() {
    Map<String, Shape> fields = new LinkedHashMap<>();
    members.forEach(
        (name, field) -> {
          if (!field.types().isEmpty() && field.total() * COMMON >= total()) {
            fields.put(name, field.commonShape());
          }
        });
    return fields;
  }

  /** How many values of each type but NULL were seen. */
  public Map<Type, Long> types() {
    Map<Type, Long> types = new EnumMap<>(Type.class);
    for (Type type : Type.values()) {
      if (type != Type.NULL && counts[type.getCode()] > 0) {
        types.put(type, counts[type.getCode()]);
      }
    }
    return types;
  }

  /** The most digits that an integer or a decimal had before its point. */
  public int wholeDigits() {
    return wholeDigits;
  }

  public int scale() {
    return scale;
  }

  /** In the order of their first appearance. */
  public Map<String, SchemaInference> members() {
    return Collections.unmodifiableMap(members);
  }

  /** The first key that {@link #members} had no room for, if any. */
  public @Nullable String firstUnlistedKey() {
    return firstUnlistedKey;
  }

  /** Whether the maps' keys look like data: there are many, and each map has few of them. */
  public boolean hasDataKeys() {
    long entries = members.values().stream().mapToLong(SchemaInference::total).sum();
    return unlisted != null
        || members.isEmpty()
        || (members.size() > 30 && entries * 10 < counts[Value.TYPE_CODE_MAP] * members.size());
  }

  public SchemaInference elements() {
    if (elements == null) {
      elements = newPlace();
    }
    return elements;
  }

  /** The values under all keys. */
  public SchemaInference values() {
    SchemaInference all = newPlace();
    members.values().forEach(all::add);
    if (unlisted != null) {
      all.add(unlisted);
    }
    return all;
  }

  private SchemaInference newPlace() {
    return new SchemaInference(false, details == null ? null : new ScalarStatistics(), paths);
  }

  private long total() {
    return Arrays.stream(counts).sum();
  }

  private Shape commonShape() {
    Type type =
        types().entrySet().stream()
            .max(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .orElse(Type.STRING);
    switch (type) {
      case DECIMAL:
        return Shape.decimalHolding(wholeDigits, scale);
      case ARRAY:
        return Shape.arrayOf(elements().commonShape());
      case MAP:
        if (hasDataKeys()) {
          return Shape.mapOf(values().commonShape());
        }
        Map<String, Shape> shapes = new LinkedHashMap<>();
        members.forEach((name, member) -> shapes.put(name, member.commonShape()));
        return Shape.struct(shapes);
      default:
        return Shape.of(type);
    }
  }

  private void add(SchemaInference other) {
    Arrays.setAll(counts, code -> counts[code] + other.counts[code]);
    wholeDigits = Math.max(wholeDigits, other.wholeDigits);
    scale = Math.max(scale, other.scale);
    if (details != null) {
      details.add(other.details());
    }
    other.members.forEach((name, member) -> field(name).add(member));
    if (other.elements != null) {
      elements().add(other.elements);
    }
    if (other.unlisted != null) {
      stopListing().add(other.unlisted);
    }
  }

  private SchemaInference stopListing() {
    if (unlisted == null) {
      if (ofDocuments) {
        unlisted = newPlace();
      } else {
        members.values().forEach(SchemaInference::release);
        unlisted = values();
        members.clear();
      }
    }
    return unlisted;
  }

  /** Gives back the room of this path and of those below it. */
  private void release() {
    paths[0]--;
    members.values().forEach(SchemaInference::release);
    if (elements != null) {
      elements.release();
    }
    if (unlisted != null) {
      unlisted.release();
    }
  }

  private boolean isFull() {
    return ofDocuments
        ? members.size() == MOST_FIELDS
        : members.size() == MOST_MEMBERS || paths[0] >= MOST_PATHS;
  }

  @Override
  public SchemaInference field(String name) {
    SchemaInference member = members.get(name);
    if (member != null) {
      return member;
    }
    if (unlisted != null || isFull()) {
      firstUnlistedKey = firstUnlistedKey == null ? name : firstUnlistedKey;
      return stopListing();
    }
    return members.computeIfAbsent(name, key -> newPlace());
  }

  @Override
  public ValueSink element() {
    return elements();
  }

  @Override
  public void end() {}

  @Override
  public void putInteger(Type type, long value) {
    counts[type.getCode()]++;
    int digits = 1;
    for (long rest = value / 10; rest != 0; rest /= 10) {
      digits++;
    }
    wholeDigits = Math.max(wholeDigits, digits);
  }

  @Override
  public void putDecimal(BigDecimal value) {
    counts[Value.TYPE_CODE_DECIMAL]++;
    wholeDigits =
        (int)
            Math.max(
                wholeDigits, Math.min(Short.MAX_VALUE, (long) value.precision() - value.scale()));
    scale = Math.max(scale, Math.min(Short.MAX_VALUE, value.scale()));
  }

  @Override
  public void putNull() {
    counts[Value.TYPE_CODE_NULL]++;
  }

  @Override
  public void putBoolean(boolean value) {
    counts[Value.TYPE_CODE_BOOLEAN]++;
  }

  @Override
  public void putFloat(float value) {
    counts[Value.TYPE_CODE_FLOAT]++;
    if (details != null) {
      details.addFloat(value);
    }
  }

  @Override
  public void putDouble(double value) {
    counts[Value.TYPE_CODE_DOUBLE]++;
    if (details != null) {
      details.addDouble(value);
    }
  }

  @Override
  public void putString(byte[] utf8, int offset, int length) {
    counts[Value.TYPE_CODE_STRING]++;
    if (details != null) {
      details.addString(utf8, offset, length);
    }
  }

  @Override
  public void putBinary(byte[] bytes, int offset, int length) {
    counts[Value.TYPE_CODE_BINARY]++;
  }

  @Override
  public void putDate(int epochDay) {
    counts[Value.TYPE_CODE_DATE]++;
  }

  @Override
  public void putTime(int millisOfDay) {
    counts[Value.TYPE_CODE_TIME]++;
  }

  @Override
  public void putTimestamp(long epochSecond, int nanos) {
    counts[Value.TYPE_CODE_TIMESTAMP]++;
  }

  @Override
  public void putInterval(long millis) {
    counts[Value.TYPE_CODE_INTERVAL]++;
  }

  @Override
  public ArraySink putArray() {
    counts[Value.TYPE_CODE_ARRAY]++;
    return this;
  }

  @Override
  public MapSink putMap() {
    counts[Value.TYPE_CODE_MAP]++;
    return this;
  }
}
