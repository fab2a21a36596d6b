package io.hiveojai.store.files.columns;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.store.files.layout.ColumnFooter;
import io.hiveojai.store.files.layout.Layout;
import io.hiveojai.store.files.scan.ValueTest;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.FieldTest;
import io.hiveojai.store.id.IdSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/** Rules out blocks of a file by the bounds of their pages, and by which pages they have at all. */
public final class BlockStatistics {
  private final ColumnFile file;
  private final ColumnFooter footer;

  public BlockStatistics(ColumnFile file) {
    this.file = file;
    footer = file.footer;
  }

  public BitSet all() {
    BitSet blocks = new BitSet();
    blocks.set(0, footer.blocks());
    return blocks;
  }

  /** The blocks that may have one of the ids. */
  public BitSet thatMayHold(IdSet ids) throws IOException {
    BitSet blocks = all();
    for (int block = 0; !ids.isAll() && block < footer.blocks(); block++) {
      blocks.set(block, ids.hasAny(file.firstIdOf(block), file.lastIdOf(block)));
    }
    return blocks;
  }

  /** The blocks in which a document may pass the test. */
  public BitSet thatMayPass(FieldTest test) throws IOException {
    if (test.comparison() == Comparison.IS_NULL) {
      return all();
    }
    BitSet blocks = new BitSet();
    addFromObject(footer.layout, test, 0, blocks);
    return blocks;
  }

  private void addFromObject(Layout object, FieldTest test, int depth, BitSet blocks)
      throws IOException {
    Projection key = Projection.of(Collections.singleton(test.path().subList(depth, depth + 1)));
    if (object.residualsMayHold(key)) {
      blocks.or(footer.blocksWith(object.column));
    }
    List<Layout> alike = new ArrayList<>(object.children);
    alike.removeIf(member -> key.within(member.name) == null);
    if (alike.size() > 1) {
      // A document that has two of these keys passes whatever their values are.
      alike.forEach(member -> blocks.or(footer.blocksWith(member.column)));
    }
    for (Layout member : alike) {
      for (Layout branch : member.children) {
        addFromBranch(member, branch, test, depth + 1, blocks);
      }
    }
  }

  private void addFromBranch(Layout union, Layout branch, FieldTest test, int depth, BitSet blocks)
      throws IOException {
    boolean last = depth == test.path().size();
    if (branch.kind == Layout.Kind.OBJECT && !last) {
      addFromObject(branch, test, depth, blocks);
      return;
    }
    // An object may have no page of its own, so its union's tags stand in for it.
    BitSet present =
        footer.blocksWith(branch.kind == Layout.Kind.OBJECT ? union.column : branch.column);
    ValueTest comparison =
        last && branch.kind == Layout.Kind.SCALAR ? ValueTest.of(test, branch.shape) : null;
    if (comparison != null && !present.isEmpty()) {
      ScalarVector bounds = file.boundsOf(branch);
      for (int block : present.stream().toArray()) {
        present.set(block, comparison.mayPassBetween(bounds, 2 * block, 2 * block + 1));
      }
    }
    blocks.or(present);
  }
}
