package io.hiveojai.mapping.read;

import io.hiveojai.document.DocumentSource;
import io.hiveojai.document.ForwardingSink;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.document.json.JsonWriter;
import io.hiveojai.document.json.TaggedWriter;
import io.hiveojai.mapping.convert.Member;
import io.hiveojai.mapping.table.Column;
import io.hiveojai.mapping.table.FieldPath;
import io.hiveojai.mapping.table.TableMapping;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * Fills the {@code ojai.column.rest} column: the JSON text of the fields that no other column maps.
 * It reads a document twice, because which of two similar keys a column takes is known only after
 * the first pass.
 *
 * <p>A stored value whose type plain JSON would lose gets its tag, so that writing the text back
 * gives the same document.
 */
final class RestConverter {
  private final PathConverter mapped;
  private final Text text = new Text();
  private final JsonWriter json = new JsonWriter(out -> text.set(out.array(), 0, out.length()));
  private final ValueSink writer;

  RestConverter(TableMapping mapping) {
    writer = mapping.dialect().hasTypedValues() ? TaggedWriter.withPlainLongs(json) : json;
    mapped = new PathConverter(mapping.dialect());
    List<FieldPath> paths = new ArrayList<>();
    for (Column column : mapping.columns()) {
      column.path().ifPresent(paths::add);
    }
    // An array stays whole, as taking an element out would move the others.
    paths.removeIf(path -> !path.steps().stream().allMatch(step -> step instanceof String));
    paths.sort(Comparator.comparingInt(path -> path.steps().size()));
    List<FieldPath> added = new ArrayList<>();
    for (FieldPath path : paths) {
      if (added.stream().noneMatch(path::overlaps)) {
        mapped.add(path.steps(), null, mapping.dialect());
        added.add(path);
      }
    }
  }

  <E extends Exception> Text of(DocumentSource<E> document) throws E {
    mapped.clear();
    document.push(mapped.putMap());
    document.push(without(mapped, writer.putMap()));
    return text;
  }

  private static MapSink without(PathConverter branch, MapSink out) {
    return new MapSink() {
      @Override
      public @Nullable ValueSink field(String name) {
        Member taker = branch.taker(name);
        if (taker == null) {
          return out.field(name);
        }
        if (!(taker.converter instanceof PathConverter)
            || !((PathConverter) taker.converter).hasRest()) {
          return null;
        }
        PathConverter inner = (PathConverter) taker.converter;
        ValueSink value = out.field(name);
        if (value == null || !inner.isMap()) {
          return value;
        }
        return new ForwardingSink(value) {
          @Override
          public MapSink putMap() {
            return without(inner, value.putMap());
          }
        };
      }

      @Override
      public void end() {
        out.end();
      }
    };
  }
}
