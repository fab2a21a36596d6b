package io.hiveojai.mapping.vector;

import io.hiveojai.document.vector.RowSelection;
import io.hiveojai.document.vector.UnionVector;
import io.hiveojai.document.vector.ValueVector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Sorts the slots of a union by their tags, and copies each branch's values together. */
final class UnionCopier implements Copier {
  private final UnionVector in;
  private final Function<ValueVector, Copier> copierOf;

  /** By tag. Each is made when its branch first has a value, as many branches never do. */
  private final @Nullable Copier[] copiers;

  private final RowSelection[] selections;

  UnionCopier(UnionVector in, Function<ValueVector, Copier> copierOf) {
    this.in = in;
    this.copierOf = copierOf;
    copiers = new Copier[in.counts.length];
    Arrays.fill(copiers, 0, UnionVector.FIRST_BRANCH, NULLS);
    selections = new RowSelection[copiers.length];
    Arrays.setAll(selections, tag -> new RowSelection());
  }

  @Override
  public void copy(ColumnVector out, RowSelection rows, BitSet doubtful) {
    if (in.sharedTag != UnionVector.MIXED) {
      copierFor(in.sharedTag).copy(out, rows, doubtful);
      return;
    }
    for (int i = 0; i < rows.size(); i++) {
      int slot = rows.from(i);
      selections[in.tags[slot]].add(in.offsets[slot], rows.to(i));
    }
    for (int tag = 0; tag < selections.length; tag++) {
      if (selections[tag].size() > 0) {
        copierFor(tag).copy(out, selections[tag], doubtful);
        selections[tag].clear();
      }
    }
  }

  private Copier copierFor(int tag) {
    Copier copier = copiers[tag];
    if (copier == null) {
      copier = copierOf.apply(in.branch(tag));
      copiers[tag] = copier;
    }
    return copier;
  }
}
