package io.hiveojai.driver.tree;

import io.hiveojai.document.LimitException;
import io.hiveojai.document.Limits;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.FieldPath;
import org.ojai.FieldSegment;
import org.ojai.Value;
import org.ojai.Value.Type;
import org.ojai.exceptions.EncodingException;
import org.ojai.json.Json;
import org.ojai.json.impl.JsonValueBuilder;
import org.ojai.types.OTimestamp;

/** Converts between value trees and OJAI's documents and values. The result is always a copy. */
public final class OjaiValues {
  private OjaiValues() {}

  /** Takes a Document, a Value, a Map, a List, a scalar or null. */
  public static Object toTree(@Nullable Object value) {
    return toTree(value, 0);
  }

  public static Document toDocument(Map<String, Object> tree) {
    Document document = Json.newDocument();
    tree.forEach((key, value) -> document.set(pathOf(key), toValue(value)));
    return document;
  }

  /** Takes a key as one name, even if it could be read as a path. */
  public static FieldPath pathOf(String key) {
    return new FieldPath(new FieldSegment.NameSegment(key, null, true));
  }

  /** Cuts a timestamp to milliseconds, which is all that OJAI holds. */
  public static Value toValue(Object tree) {
    Object value = tree;
    if (tree instanceof Map) {
      value = toDocument(ValueTrees.map(tree));
    } else if (tree instanceof List) {
      value = ValueTrees.list(tree).stream().map(OjaiValues::toValue).collect(Collectors.toList());
    } else if (tree instanceof Instant) {
      value = new OTimestamp(((Instant) tree).toEpochMilli());
    }
    return JsonValueBuilder.initFromObject(tree == NullValue.VALUE ? null : value);
  }

  private static Object toTree(@Nullable Object value, int depth) {
    if (depth > Limits.NESTING) {
      throw new EncodingException(LimitException.tooDeep().getMessage());
    }
    if (value == null) {
      return NullValue.VALUE;
    } else if (value instanceof Document || value instanceof Map) {
      Map<String, Object> map = new LinkedHashMap<>();
      Iterable<? extends Map.Entry<?, ?>> entries =
          value instanceof Document ? (Document) value : ((Map<?, ?>) value).entrySet();
      entries.forEach(
          entry -> map.put((String) entry.getKey(), toTree(entry.getValue(), depth + 1)));
      return map;
    } else if (value instanceof List) {
      List<Object> list = new ArrayList<>();
      for (Object element : (List<?>) value) {
        list.add(toTree(element, depth + 1));
      }
      return list;
    } else if (value instanceof Value) {
      return toTree(((Value) value).getObject(), depth);
    } else if (value instanceof OTimestamp) {
      return Instant.ofEpochMilli(((OTimestamp) value).getMillis());
    } else if (value instanceof byte[]) {
      return ByteBuffer.wrap(((byte[]) value).clone());
    }
    return ValueTrees.typeOf(value) == Type.BINARY
        ? ByteBuffer.wrap(ValueTrees.bytes(value))
        : value;
  }
}
