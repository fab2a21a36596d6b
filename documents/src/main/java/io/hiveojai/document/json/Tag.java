package io.hiveojai.document.json;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Value;

/** The keys by which OJAI's JSON and MongoDB's extended JSON mark a value's type. */
enum Tag {
  BYTE(Value.TAG_BYTE),
  SHORT(Value.TAG_SHORT),
  INT(Value.TAG_INT),
  LONG(Value.TAG_LONG),
  FLOAT(Value.TAG_FLOAT),
  DOUBLE("$numberDouble"),
  DECIMAL(Value.TAG_DECIMAL),
  DECIMAL128("$numberDecimal"),
  DATE(Value.TAG_DATE),
  TIME(Value.TAG_TIME),
  TIMESTAMP(Value.TAG_TIMESTAMP),
  INTERVAL(Value.TAG_INTERVAL),
  BINARY(Value.TAG_BINARY),
  OBJECT_ID("$oid"),
  UUID("$uuid"),
  SYMBOL("$symbol"),
  /** hive-ojai's own tag. It wraps a plain map whose first key would otherwise read as a tag. */
  MAP("$ojaiMap");

  private static final Map<String, Tag> BY_KEY = new HashMap<>();

  static {
    for (Tag tag : values()) {
      BY_KEY.put(tag.key, tag);
    }
  }

  final String key;

  Tag(String key) {
    this.key = key;
  }

  static @Nullable Tag named(String key) {
    return BY_KEY.get(key);
  }
}
