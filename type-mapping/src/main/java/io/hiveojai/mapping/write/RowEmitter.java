package io.hiveojai.mapping.write;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import io.hiveojai.mapping.table.Column;
import io.hiveojai.mapping.table.Dialect;
import io.hiveojai.mapping.table.TableMapping;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/** Turns a table's rows into documents. Its methods may throw {@link UnwritableException}. */
public final class RowEmitter {
  private final Dialect dialect;
  private final StructObjectInspector source;
  private final Predicate<Column> isField;
  private final FieldEmitter[] columns;
  private final @Nullable RestEmitter rest;
  private final BranchEmitter document;
  private final ScalarBytes raw =
      new ScalarBytes() {
        @Override
        public void putBinary(byte[] bytes, int offset, int length) {
          putString(bytes, offset, length);
        }
      };

  /** The table must be {@link TableMapping#requireWritable() writable}. */
  RowEmitter(TableMapping mapping, StructObjectInspector source, Predicate<Column> isField) {
    this.source = source;
    this.isField = isField;
    dialect = mapping.dialect();
    columns = new FieldEmitter[mapping.columns().size()];
    List<Column> mapped = new ArrayList<>();
    RestEmitter found = null;
    for (Column column : mapping.columns()) {
      columns[column.index()] = leaf(column, column.name(), FieldEmitter.Nulls.LEFT_OUT);
      if (column.path().isPresent()) {
        mapped.add(column);
      } else if (isField.test(column)) {
        found = new RestEmitter(columns[column.index()], dialect);
      }
    }
    rest = found;
    document = branch(new ArrayList<>(), mapped);
  }

  /** Pushes the row's fields into the sink, and ends it. */
  public void emit(Object row, MapSink sink) {
    document.emitFields(row, sink);
  }

  /** The bytes of a STRING or BINARY column, valid until the next call; null for NULL. */
  public @Nullable ByteBuilder bytesOf(Object row, int column) {
    columns[column].emitNullable(columns[column].valueIn(row), raw);
    return raw.bytes();
  }

  private BranchEmitter branch(List<Object> path, List<Column> below) {
    Map<Object, List<Column>> groups = new LinkedHashMap<>();
    for (Column column : below) {
      groups.computeIfAbsent(stepsOf(column).get(path.size()), s -> new ArrayList<>()).add(column);
    }
    List<FieldEmitter> children = new ArrayList<>();
    groups.forEach(
        (step, group) -> {
          Column first = group.get(0);
          if (stepsOf(first).size() > path.size() + 1) {
            children.add(branch(stepsOf(first).subList(0, path.size() + 1), group));
          } else if (isField.test(first)) {
            children.add(leaf(first, step, nulls(step, groups.keySet())));
          } else {
            children.add(new Reserved(step));
          }
        });
    children.sort(Comparator.comparingInt(c -> c.step instanceof Integer ? (Integer) c.step : 0));
    return new BranchEmitter(path, children, rest);
  }

  private FieldEmitter leaf(Column column, Object step, FieldEmitter.Nulls nulls) {
    StructField member = source.getAllStructFieldRefs().get(column.index());
    Emitter emitter = Emitters.of(column.type(), member.getFieldObjectInspector(), dialect);
    return new MemberEmitter(step, nulls, source, member, emitter);
  }

  /**
   * A NULL is normally left out. It is written if a sibling's key differs only in letter case,
   * because the column would otherwise read the sibling's value.
   */
  private FieldEmitter.Nulls nulls(Object step, Iterable<Object> siblings) {
    int alike = 0;
    for (Object sibling : siblings) {
      alike += dialect.loosen(sibling.toString()).equals(dialect.loosen(step.toString())) ? 1 : 0;
    }
    return alike > 1 || dialect.writesNulls()
        ? FieldEmitter.Nulls.EXPLICIT
        : FieldEmitter.Nulls.LEFT_OUT;
  }

  private static List<Object> stepsOf(Column column) {
    return column.path().orElseThrow(IllegalStateException::new).steps();
  }

  /**
   * Stands for a field that is stored apart, such as the id. It emits nothing, and only makes a
   * rest column with the same key fail.
   */
  private static final class Reserved extends FieldEmitter {
    Reserved(Object step) {
      super(step, Nulls.LEFT_OUT);
    }

    @Override
    @Nullable Object valueIn(Object row) {
      return null;
    }

    @Override
    void emit(Object value, ValueSink sink) {}
  }
}
