package io.hiveojai.cli.hive;

import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.jspecify.annotations.Nullable;

/** One value of a result row, as a standard Java object of Hive's, with its type. */
public record ResultCell(@Nullable Object value, ObjectInspector inspector) {
  public static ResultCell of(String text) {
    return new ResultCell(text, PrimitiveObjectInspectorFactory.javaStringObjectInspector);
  }
}
