package io.hiveojai.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.document.binary.DocumentEncoder;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ojai.Value.Type;

/** Documents as plain Java values, one class for each OJAI type, so that equals is exact. */
public final class Trees {
  private Trees() {}

  /** A map from alternating keys and values, which may be null. */
  public static Map<String, Object> map(Object... entries) {
    Map<String, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < entries.length; i += 2) {
      map.put((String) entries[i], entries[i + 1]);
    }
    return map;
  }

  public static ByteBuilder encode(Map<String, Object> document) {
    DocumentEncoder encoder = new DocumentEncoder();
    pushFields(document, encoder.begin());
    return encoder.encoded();
  }

  public static void pushFields(Map<?, ?> fields, MapSink sink) {
    fields.forEach(
        (name, value) -> {
          ValueSink field = sink.field((String) name);
          if (field != null) {
            push(value, field);
          }
        });
    sink.end();
  }

  public static void push(Object value, ValueSink sink) {
    if (value == null) {
      sink.putNull();
    } else if (value instanceof Boolean v) {
      sink.putBoolean(v);
    } else if (value instanceof Number v) {
      pushNumber(v, sink);
    } else if (value instanceof String v) {
      // At an offset, as real sources pass it.
      byte[] padded = ("<" + v + ">").getBytes(UTF_8);
      sink.putString(padded, 1, padded.length - 2);
    } else if (value instanceof ByteBuffer v) {
      sink.putBinary(v.array(), 0, v.limit());
    } else if (value instanceof LocalDate v) {
      sink.putDate((int) v.toEpochDay());
    } else if (value instanceof LocalTime v) {
      sink.putTime((int) (v.toNanoOfDay() / 1_000_000));
    } else if (value instanceof Instant v) {
      sink.putTimestamp(v.getEpochSecond(), v.getNano());
    } else if (value instanceof Duration v) {
      sink.putInterval(v.toMillis());
    } else if (value instanceof List<?> v) {
      ArraySink array = sink.putArray();
      v.forEach(element -> push(element, array.element()));
      array.end();
    } else {
      pushFields((Map<?, ?>) value, sink.putMap());
    }
  }

  private static void pushNumber(Number value, ValueSink sink) {
    if (value instanceof Float v) {
      sink.putFloat(v);
    } else if (value instanceof Double v) {
      sink.putDouble(v);
    } else if (value instanceof BigDecimal v) {
      sink.putDecimal(v);
    } else {
      Map<Class<?>, Type> types =
          Map.of(Byte.class, Type.BYTE, Short.class, Type.SHORT, Integer.class, Type.INT);
      sink.putInteger(types.getOrDefault(value.getClass(), Type.LONG), value.longValue());
    }
  }
}
