package io.hiveojai.mapping.convert;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.Utf8MapSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.document.text.Excerpt;
import io.hiveojai.mapping.table.Dialect;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Takes a map, converting each key from its text. Of a key that is repeated, the last counts. */
final class ToMap extends Converter implements Utf8MapSink {
  private static final String TEXT_KEYS = "Declare the map's keys as STRING";

  private final Map<Object, @Nullable Object> map = new LinkedHashMap<>();
  private final ByteBuilder name = new ByteBuilder();
  private final ConverterPool keys;
  private final ConverterPool values;

  ToMap(MapObjectInspector type, Dialect dialect) {
    super("MAP");
    keys = new ConverterPool(() -> Converters.to(type.getMapKeyObjectInspector(), dialect));
    values = new ConverterPool(() -> Converters.to(type.getMapValueObjectInspector(), dialect));
  }

  @Override
  public MapSink putMap() {
    // The map is cleared first, because its keys are Writables that are about to be reused.
    map.clear();
    keys.clear();
    values.clear();
    return this;
  }

  @Override
  public ByteBuilder nameBuffer() {
    return name;
  }

  @Override
  public ValueSink field(byte[] utf8, int offset, int length) {
    Converter key = keys.add();
    if (length == 0 && key instanceof ToBinary) {
      key.putBinary(utf8, offset, 0);
    } else {
      key.putString(utf8, offset, length);
    }
    if (key.value == null) {
      key.fault =
          new ConversionFault(
              "the key "
                  + Excerpt.quoted(utf8, offset, length)
                  + " does not fit the map's key type",
              TEXT_KEYS);
    }
    return values.add();
  }

  @Override
  public void end() {
    boolean clean = true;
    for (int i = 0; i < keys.size(); i++) {
      Object key = keys.get(i).value;
      Converter entry = values.get(i);
      if (key != null) {
        map.put(key, entry.value);
      }
      clean &= entry.fault == null;
    }
    if (!clean || map.size() != keys.size()) {
      collectFaults();
    }
    value = map;
  }

  private void collectFaults() {
    Set<Object> later = new HashSet<>();
    for (int i = keys.size() - 1; i >= 0; i--) {
      Object key = keys.get(i).value;
      ConversionFault found = values.get(i).fault;
      if (key == null) {
        found = keys.get(i).fault;
      } else if (!later.add(key)) {
        // Different texts, such as 1 and 01, can convert to one key, and a value would be lost.
        found =
            key instanceof Text
                ? null
                : new ConversionFault(
                    "two keys convert to " + Excerpt.of(key.toString()), TEXT_KEYS);
      } else if (found != null) {
        found = found.under("[" + Excerpt.quoted(key.toString()) + "]");
      }
      if (found != null) {
        fault = fault == null ? found : ConversionFault.both(found, fault);
      }
    }
  }

  @Override
  public boolean takesTagsAsKeys() {
    return true;
  }
}
