package io.hiveojai.driver.tree;

import io.hiveojai.document.ArraySink;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.LimitException;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.binary.DocumentEncoder;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ojai.Value.Type;
import org.ojai.exceptions.EncodingException;
import org.ojai.exceptions.TypeException;
import org.ojai.types.ODate;
import org.ojai.types.OInterval;
import org.ojai.types.OTime;

/**
 * Inspects, encodes and decodes value trees. A tree is a Map or a List of trees, {@link
 * NullValue#VALUE}, an Instant, or the Java object that OJAI uses for any other scalar.
 */
public final class ValueTrees {
  private static final Map<Class<?>, Type> TYPES = new HashMap<>();

  static {
    TYPES.put(NullValue.class, Type.NULL);
    TYPES.put(Boolean.class, Type.BOOLEAN);
    TYPES.put(String.class, Type.STRING);
    TYPES.put(Byte.class, Type.BYTE);
    TYPES.put(Short.class, Type.SHORT);
    TYPES.put(Integer.class, Type.INT);
    TYPES.put(Long.class, Type.LONG);
    TYPES.put(Float.class, Type.FLOAT);
    TYPES.put(Double.class, Type.DOUBLE);
    TYPES.put(BigDecimal.class, Type.DECIMAL);
    TYPES.put(ODate.class, Type.DATE);
    TYPES.put(OTime.class, Type.TIME);
    TYPES.put(Instant.class, Type.TIMESTAMP);
    TYPES.put(OInterval.class, Type.INTERVAL);
  }

  private ValueTrees() {}

  /** Throws {@link TypeException} for an object that is no tree. */
  public static Type typeOf(Object tree) {
    Type type = TYPES.get(tree.getClass());
    if (type != null) {
      return type;
    } else if (tree instanceof Map) {
      return Type.MAP;
    } else if (tree instanceof List) {
      return Type.ARRAY;
    } else if (tree instanceof ByteBuffer) {
      return Type.BINARY;
    }
    throw new TypeException("Cannot use a " + tree.getClass().getName() + " as an OJAI value.");
  }

  @SuppressWarnings("unchecked")
  public static Map<String, Object> map(Object tree) {
    return (Map<String, Object>) tree;
  }

  @SuppressWarnings("unchecked")
  public static List<Object> list(Object tree) {
    return (List<Object>) tree;
  }

  /** A copy of what remains in a binary value. */
  public static byte[] bytes(Object tree) {
    byte[] bytes = new byte[((ByteBuffer) tree).remaining()];
    ((ByteBuffer) tree).duplicate().get(bytes);
    return bytes;
  }

  public static Map<String, Object> decode(byte[] fields) {
    Map<String, Object> document = new LinkedHashMap<>();
    new DocumentDecoder().pushFields(fields, 0, fields.length, TreeBuilder.into(document));
    return document;
  }

  public static byte[] encode(Map<String, Object> document) {
    DocumentEncoder encoder = new DocumentEncoder();
    try {
      pushFields(document, encoder.begin());
    } catch (LimitException | UncheckedIOException e) {
      throw new EncodingException(e.getMessage(), e);
    }
    return encoder.encoded().toArray();
  }

  static void pushFields(Map<String, Object> fields, MapSink sink) {
    fields.forEach((name, value) -> push(value, Objects.requireNonNull(sink.field(name))));
    sink.end();
  }

  private static void push(Object tree, ValueSink sink) {
    Type type = typeOf(tree);
    switch (type) {
      case NULL:
        sink.putNull();
        break;
      case BOOLEAN:
        sink.putBoolean((Boolean) tree);
        break;
      case STRING:
        ByteBuilder utf8 = new ByteBuilder();
        utf8.writeUtf8((String) tree);
        sink.putString(utf8.array(), 0, utf8.length());
        break;
      case FLOAT:
        sink.putFloat((Float) tree);
        break;
      case DOUBLE:
        sink.putDouble((Double) tree);
        break;
      case DECIMAL:
        sink.putDecimal((BigDecimal) tree);
        break;
      case DATE:
        sink.putDate(((ODate) tree).toDaysSinceEpoch());
        break;
      case TIME:
        sink.putTime(((OTime) tree).toTimeInMillis());
        break;
      case TIMESTAMP:
        Instant time = (Instant) tree;
        sink.putTimestamp(time.getEpochSecond(), time.getNano());
        break;
      case INTERVAL:
        sink.putInterval(((OInterval) tree).getTimeInMillis());
        break;
      case BINARY:
        byte[] bytes = bytes(tree);
        sink.putBinary(bytes, 0, bytes.length);
        break;
      case MAP:
        pushFields(map(tree), sink.putMap());
        break;
      case ARRAY:
        ArraySink array = sink.putArray();
        list(tree).forEach(element -> push(element, array.element()));
        array.end();
        break;
      default:
        sink.putInteger(type, ((Number) tree).longValue());
    }
  }
}
