package io.hiveojai.benchmarks.data;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds a JSON object, whose members keep their order. */
final class Members {
  private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

  /** A null value is an explicit null. */
  Members with(String key, @Nullable Object value) {
    members.put(key, value instanceof Members object ? object.members : value);
    return this;
  }

  /** A null value leaves the member out. */
  Members optional(String key, @Nullable Object value) {
    return value == null ? this : with(key, value);
  }

  Map<String, @Nullable Object> toMap() {
    return members;
  }
}
