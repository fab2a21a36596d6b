package io.hiveojai.mapping.write;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.DiscardingSink;
import io.hiveojai.document.ForwardingSink;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.binary.DocumentEncoder;
import io.hiveojai.document.json.MalformedRecordException;
import io.hiveojai.document.json.PlainNumbers;
import io.hiveojai.document.json.RecordParser;
import io.hiveojai.document.text.Excerpt;
import io.hiveojai.mapping.table.Dialect;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Merges the JSON object in the rest column with the fields of the other columns. */
final class RestEmitter {
  private final FieldEmitter column;
  private final Dialect dialect;
  private final ScalarBytes text = new ScalarBytes();
  private final DocumentEncoder typed = new DocumentEncoder();
  private final PlainNumbers numbers = new PlainNumbers(typed);
  private final DocumentDecoder decoder = new DocumentDecoder();
  private RecordParser parser = new RecordParser();

  RestEmitter(FieldEmitter column, Dialect dialect) {
    this.dialect = dialect;
    this.column = column;
  }

  /** Adds the rest column's fields at this path to the map that the branch is emitting. */
  void emit(Object row, List<Object> path, BranchEmitter branch, MapSink sink) {
    column.emitNullable(column.valueIn(row), text);
    ByteBuilder json = text.bytes();
    if (json == null || json.length() == 0) {
      return;
    }
    MapSink merge = at(path, new Merge(row, branch, sink));
    if (dialect.hasTypedValues()) {
      // Numbers without a tag get the types that an import gives them.
      typed.begin();
      parse(json, numbers);
      decoder.pushFields(typed.encoded().array(), 0, typed.encoded().length(), merge);
      merge.end();
    } else {
      parse(json, merge);
    }
  }

  private void parse(ByteBuilder json, MapSink sink) {
    boolean parsed = false;
    try {
      parser.parse(json.array(), 0, json.length(), sink);
      parsed = true;
    } catch (MalformedRecordException e) {
      throw new UnwritableException(
          "the column " + column.step + " must hold one JSON object, but " + e.getMessage());
    } finally {
      if (!parsed) {
        parser = new RecordParser();
      }
    }
  }

  /** A sink that passes the map at the path on to the target, and drops all else. */
  private static MapSink at(List<Object> path, MapSink target) {
    if (path.isEmpty()) {
      return target;
    }
    return new MapSink() {
      @Override
      public @Nullable ValueSink field(String name) {
        if (!name.equals(path.get(0))) {
          return null;
        }
        return new ForwardingSink(DiscardingSink.ALL) {
          @Override
          public MapSink putMap() {
            return at(path.subList(1, path.size()), target);
          }
        };
      }

      @Override
      public void end() {}
    };
  }

  private final class Merge implements MapSink {
    private final Object row;
    private final BranchEmitter branch;
    private final MapSink out;
    private final Set<String> merged = new HashSet<>();
    private final Set<FieldEmitter> nulled = new HashSet<>();

    Merge(Object row, BranchEmitter branch, MapSink out) {
      this.row = row;
      this.branch = branch;
      this.out = out;
    }

    @Override
    public @Nullable ValueSink field(String name) {
      for (FieldEmitter child : branch.children) {
        if (!child.step.equals(name)) {
          hideTwin(child, name);
          continue;
        }
        if (child instanceof BranchEmitter && child.valueIn(row) == null) {
          break;
        }
        if (!(child instanceof BranchEmitter) || ((BranchEmitter) child).isArray()) {
          throw clash(name);
        }
        // The child has merged this field's members, provided that it is a map.
        merged.add(name);
        return new ForwardingSink(DiscardingSink.ALL) {
          @Override
          public MapSink putMap() {
            merged.remove(name);
            return DiscardingSink.ALL;
          }
        };
      }
      return out.field(name);
    }

    @Override
    public void end() {
      if (!merged.isEmpty()) {
        throw clash(merged.iterator().next());
      }
    }

    /**
     * Writes an explicit null for a NULL column if the rest has a key that differs only in letter
     * case. The column would otherwise read that key's value.
     */
    private void hideTwin(FieldEmitter child, String name) {
      String key = child.step.toString();
      if (child instanceof MemberEmitter
          && child.isLeftOutOf(row)
          && dialect.loosen(key).equals(dialect.loosen(name))
          && nulled.add(child)) {
        child.emitNullable(null, out.field(key));
      }
    }

    private UnwritableException clash(String name) {
      return new UnwritableException(
          String.format(
              "the column %s holds the field %s, which another column stands for. Leave it out of"
                  + " the JSON",
              column.step, Excerpt.quoted(name)));
    }
  }
}
