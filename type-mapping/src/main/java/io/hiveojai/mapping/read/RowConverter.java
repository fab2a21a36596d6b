package io.hiveojai.mapping.read;

import io.hiveojai.document.DocumentSource;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.mapping.convert.ConversionFault;
import io.hiveojai.mapping.convert.Converter;
import io.hiveojai.mapping.convert.Converters;
import io.hiveojai.mapping.convert.Member;
import io.hiveojai.mapping.table.Column;
import io.hiveojai.mapping.table.FieldPath;
import io.hiveojai.mapping.table.TableMapping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Converts documents to a table's rows, one at a time, reusing every object. */
public final class RowConverter {
  private final PathConverter[] passes;
  private final int[] wanted;

  /** For each wanted column, the members from the document down to it. */
  private final Member[][] trails;

  private final @Nullable Object[] values;
  private @Nullable RestConverter rest;
  private int restColumn;
  private @Nullable ConversionFault fault;

  /** Columns that are not in {@code columns} read as NULL and can have no fault. */
  public RowConverter(TableMapping mapping, BitSet columns) {
    this(mapping, columns, column -> Projection.ALL);
  }

  /** So do the struct members that {@code used} does not give for their column. */
  public RowConverter(TableMapping mapping, BitSet columns, IntFunction<Projection> used) {
    values = new Object[mapping.columns().size()];
    trails = new Member[values.length][0];
    // A value goes to one sink, so columns whose paths overlap each need a pass over the document.
    List<PathConverter> roots = new ArrayList<>();
    List<List<FieldPath>> pathsOfRoot = new ArrayList<>();
    for (Column column : mapping.columns()) {
      boolean read = columns.get(column.index());
      if (!column.path().isPresent()) {
        rest = read ? new RestConverter(mapping) : null;
        restColumn = column.index();
        continue;
      }
      FieldPath path = column.path().get();
      int pass = 0;
      while (pass < roots.size() && pathsOfRoot.get(pass).stream().anyMatch(path::overlaps)) {
        pass++;
      }
      if (pass == roots.size()) {
        roots.add(new PathConverter(mapping.dialect()));
        pathsOfRoot.add(new ArrayList<>());
      }
      pathsOfRoot.get(pass).add(path);
      Converter leaf =
          read ? Converters.to(column.type(), mapping.dialect(), used.apply(column.index())) : null;
      trails[column.index()] =
          roots.get(pass).add(path.steps(), leaf, mapping.dialect()).toArray(new Member[0]);
    }
    if (roots.isEmpty()) {
      roots.add(new PathConverter(mapping.dialect()));
    }
    passes = roots.toArray(new PathConverter[0]);
    wanted = columns.stream().filter(column -> trails[column].length > 0).toArray();
  }

  /** See {@link Converter#feedVectors}. */
  public void feedVectors() {
    for (int column : wanted) {
      Member[] trail = trails[column];
      Objects.requireNonNull(trail[trail.length - 1].converter).feedVectors();
    }
  }

  /** Converts one document. If the source throws, this converter must not be used again. */
  public <E extends Exception> void convert(DocumentSource<E> document) throws E {
    for (PathConverter pass : passes) {
      pass.clear();
      document.push(pass.putMap());
    }
    fault = null;
    for (int column : wanted) {
      Member last = lastReached(trails[column]);
      values[column] = last.value();
      if (last.fault() != null) {
        fault = ConversionFault.both(fault, faultIn(trails[column]));
      }
    }
    if (rest != null) {
      values[restColumn] = rest.of(document);
    }
  }

  /** The row, for {@link TableMapping#rowInspector()}. Bad values are NULL in it. */
  public @Nullable Object[] values() {
    return values;
  }

  /** The row's first fault. Its count includes the row's other faults. */
  public @Nullable ConversionFault fault() {
    return fault;
  }

  public @Nullable ConversionFault faultOf(int column) {
    Member[] trail = trails[column];
    return fault == null || trail.length == 0 || lastReached(trail).fault() == null
        ? null
        : faultIn(trail);
  }

  private static Member lastReached(Member[] trail) {
    int depth = 0;
    while (depth < trail.length - 1 && trail[depth].hasValue()) {
      depth++;
    }
    return trail[depth];
  }

  private static ConversionFault faultIn(Member[] trail) {
    Member last = lastReached(trail);
    ConversionFault found = Objects.requireNonNull(last.fault());
    for (int depth = Arrays.asList(trail).indexOf(last) - 1; depth >= 0; depth--) {
      found = trail[depth].under(found);
    }
    return found;
  }
}
