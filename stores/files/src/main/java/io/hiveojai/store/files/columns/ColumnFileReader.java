package io.hiveojai.store.files.columns;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.vector.ObjectVector;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.document.vector.UnionVector;
import io.hiveojai.store.files.layout.Layout;
import io.hiveojai.store.files.scan.DataFileReader;
import io.hiveojai.store.files.scan.ReadMode;
import io.hiveojai.store.filter.Condition;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdRange;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collections;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/** Reads some blocks of a data file of format 2. Each block is one batch. */
public final class ColumnFileReader extends DataFileReader {
  private final ColumnFile columns;
  private final BitSet blocks;
  private final Condition condition;
  private final VectorTree projected;
  private final UnionVector deletions = new UnionVector(Collections.emptyList());
  private @Nullable VectorTree tested;
  private IdRange range = IdRange.ALL;
  private int block = -1;

  /** Takes over the open file, and closes it. */
  public ColumnFileReader(
      ColumnFile columns, BitSet blocks, Filter filter, Projection projection, ReadMode mode) {
    super(columns.file, filter, mode);
    this.columns = columns;
    this.blocks = blocks;
    condition = filter.condition();
    projected = new VectorTree(columns, projection);
  }

  /** The number of the current block. */
  public int block() {
    return block;
  }

  @Override
  protected int nextBatch(byte[] from) throws IOException {
    for (int next; (next = blocks.nextSetBit(block + 1)) >= 0; ) {
      block = next;
      range = new IdRange(columns.firstIdOf(block), IdRange.successor(columns.lastIdOf(block)));
      if (range.endsAfter(from)) {
        int rows = columns.footer.rowsIn(block);
        columns
            .column(Layout.DELETIONS_COLUMN, Shape.of(Type.BOOLEAN))
            .loadTags(block, rows, deletions);
        return rows;
      }
    }
    return 0;
  }

  @Override
  protected IdRange batchRange() {
    return range;
  }

  @Override
  protected ScalarVector loadIds() throws IOException {
    Layout ids = columns.footer.layout.ids();
    return columns.column(ids.column, ids.shape).load(block, columns.footer.rowsIn(block));
  }

  @Override
  protected ObjectVector loadTested() throws IOException {
    if (tested == null) {
      tested = new VectorTree(columns, Projection.of(condition.paths()));
    }
    tested.load(block);
    return tested.documents;
  }

  @Override
  protected void loadFields() throws IOException {
    projected.load(block);
  }

  @Override
  protected @Nullable UnionVector deletions() {
    return deletions.sharedTag == UnionVector.ABSENT ? null : deletions;
  }

  @Override
  public int positionOf(int row) {
    return columns.footer.firstRowOf(block) + row;
  }

  @Override
  public ObjectVector fields() {
    return projected.documents;
  }

  @Override
  public void close() throws IOException {
    columns.close();
  }
}
