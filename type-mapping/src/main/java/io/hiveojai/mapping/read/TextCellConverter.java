package io.hiveojai.mapping.read;

import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.mapping.convert.Converter;
import io.hiveojai.mapping.convert.Converters;
import io.hiveojai.mapping.table.Dialect;
import io.hiveojai.mapping.write.Emitter;
import io.hiveojai.mapping.write.Emitters;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/** Converts text, such as a cell of a CSV file, to the OJAI value of one Hive type. */
public final class TextCellConverter {
  private final Converter converter;
  private final Emitter emitter;

  /** Throws {@link IllegalArgumentException} if the type is not a scalar that documents hold. */
  public TextCellConverter(String hiveType, Dialect dialect) {
    ObjectInspector type =
        PrimitiveObjectInspectorFactory.getPrimitiveWritableObjectInspector(
            TypeInfoFactory.getPrimitiveTypeInfo(hiveType));
    converter = Converters.to(type, dialect);
    emitter = Emitters.of(type, type, dialect);
  }

  /** Adds the value as a field, unless it is blank. Returns what is wrong with it, if anything. */
  public @Nullable String push(
      byte[] utf8, int offset, int length, String field, MapSink document) {
    converter.clear();
    converter.putString(utf8, offset, length);
    if (converter.fault != null) {
      return converter.fault.problem();
    }
    Object value = converter.value;
    ValueSink sink = value == null ? null : document.field(field);
    if (value != null && sink != null) {
      emitter.emit(value, sink);
    }
    return null;
  }
}
