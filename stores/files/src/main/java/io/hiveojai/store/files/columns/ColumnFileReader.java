package io.hiveojai.store.files.columns;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.vector.ObjectVector;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.document.vector.UnionVector;
import io.hiveojai.store.files.layout.Layout;
import io.hiveojai.store.files.scan.DataFileReader;
import io.hiveojai.store.files.scan.ReadMode;
import io.hiveojai.store.files.section.SectionReader.Access;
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
  /** A read of so few blocks counts as a look-up. */
  private static final int FEW_BLOCKS = 2;

  private final ColumnFile columns;
  private final BitSet blocks;
  private final Condition condition;
  private final VectorTree projected;
  private final boolean idsForEveryBlock;
  private final IdRange onlyRange;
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
    idsForEveryBlock = mode != ReadMode.DOCUMENTS || filter.ids().ranges().size() != 1;
    onlyRange = idsForEveryBlock ? IdRange.ALL : filter.ids().ranges().get(0);
  }

  /** The number of the current block. */
  public int block() {
    return block;
  }

  @Override
  public void fetchAhead() throws IOException {
    if (columns.sections.isRemote() && !blocks.isEmpty()) {
      prefetch();
      columns.sections.advanceTo(0);
    }
  }

  @Override
  protected int nextBatch(byte[] from) throws IOException {
    if (block < 0 && columns.sections.isRemote()) {
      prefetch();
    }
    for (int next; (next = blocks.nextSetBit(block + 1)) >= 0; ) {
      block = next;
      range = rangeOf(block);
      if (range.endsAfter(from)) {
        columns.sections.advanceTo(columns.footer.dictionaryOf(0, block));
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
    tested().load(block);
    return tested().documents;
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

  private VectorTree tested() {
    if (tested == null) {
      tested = new VectorTree(columns, Projection.of(condition.paths()));
    }
    return tested;
  }

  private IdRange rangeOf(int of) throws IOException {
    return new IdRange(columns.firstIdOf(of), IdRange.successor(columns.lastIdOf(of)));
  }

  private void prefetch() throws IOException {
    if (!condition.isAlways()) {
      // This gives the tested columns their readers.
      tested();
    }
    BitSet wanted = new BitSet();
    for (int i = blocks.nextSetBit(0); i >= 0; i = blocks.nextSetBit(i + 1)) {
      columns.addSectionsInUse(i, wanted);
      columns.addSections(Layout.DELETIONS_COLUMN, i, wanted);
      if (idsForEveryBlock || !onlyRange.contains(rangeOf(i))) {
        columns.addSections(columns.footer.layout.ids().column, i, wanted);
      }
    }
    columns.sections.prefetch(
        wanted, blocks.cardinality() <= FEW_BLOCKS ? Access.LOOK_UP : Access.SCAN);
  }
}
