package io.hiveojai.mapping.read;

import io.hiveojai.document.MapSink;
import io.hiveojai.mapping.table.Column;
import io.hiveojai.mapping.table.TableMapping;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Converts documents to a table's rows, one at a time, reusing every object. */
public final class RowConverter {
  private final ToStruct row;

  /** Columns that are not in {@code wanted} read as NULL and can have no fault. */
  public RowConverter(TableMapping mapping, BitSet wanted) {
    List<Member> members = new ArrayList<>();
    for (Column column : mapping.columns()) {
      boolean read = wanted.get(members.size());
      members.add(new Member(column.field(), read ? Converters.to(column.type()) : null));
    }
    row = new ToStruct(members);
  }

  /** Returns the sink for the next document's fields. The row is ready when the sink is ended. */
  public MapSink begin() {
    row.clear();
    return row.putMap();
  }

  /** The row, for {@link TableMapping#rowInspector()}. Bad values are NULL in it. */
  public @Nullable Object[] values() {
    return row.values;
  }

  /** The row's first fault, which counts the others too. */
  public @Nullable Fault fault() {
    return row.fault;
  }

  public @Nullable Fault faultOf(int column) {
    return row.faultOf(column);
  }
}
