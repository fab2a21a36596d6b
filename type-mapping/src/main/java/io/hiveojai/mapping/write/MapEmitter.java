package io.hiveojai.mapping.write;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.document.text.Excerpt;
import io.hiveojai.mapping.table.Dialect;
import java.util.Map;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;

/** Emits a map. Documents have only text keys, so a key of another type is spelled out. */
final class MapEmitter implements Emitter {
  private final MapObjectInspector source;
  private final Emitter keys;
  private final Emitter values;
  private final ScalarBytes key = new ScalarBytes();

  MapEmitter(MapObjectInspector declared, MapObjectInspector source, Dialect dialect) {
    this.source = source;
    keys =
        Emitters.of(
            declared.getMapKeyObjectInspector(), source.getMapKeyObjectInspector(), dialect);
    values =
        Emitters.of(
            declared.getMapValueObjectInspector(), source.getMapValueObjectInspector(), dialect);
  }

  @Override
  public void emit(Object map, ValueSink sink) {
    MapSink fields = sink.putMap();
    for (Map.Entry<?, ?> entry : source.getMap(map).entrySet()) {
      keys.emitNullable(entry.getKey(), key);
      ByteBuilder name = key.bytes();
      if (name == null) {
        throw new UnwritableException("a key of the map is NULL. Leave such entries out");
      }
      ValueSink value = fields.field(name.array(), 0, name.length());
      if (value != null) {
        try {
          values.emitNullable(entry.getValue(), value);
        } catch (UnwritableException e) {
          throw e.under("[" + Excerpt.quoted(name.array(), 0, name.length()) + "]");
        }
      }
    }
    fields.end();
  }
}
