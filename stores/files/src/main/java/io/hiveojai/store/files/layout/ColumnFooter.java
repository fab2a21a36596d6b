package io.hiveojai.store.files.layout;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.files.page.PageCodec;
import io.hiveojai.store.files.section.SectionFooter;
import io.hiveojai.store.io.Wire;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;

/**
 * What a data file says about itself: its layout, its blocks of rows, and which section holds what.
 * Immutable.
 *
 * <p>The blocks are grouped into <i>stripes</i>. A stripe has the sections of one column after
 * another: the column's dictionary, and then a <i>page</i> for each block. After the last stripe,
 * each column has one section with the lowest and the highest value of each page.
 */
public final class ColumnFooter {
  public final SectionFooter sections;
  public final Layout layout;

  /** The position of each block's first row, and then the number of all rows. */
  private final int[] firstRows;

  /** Each stripe's first block, and then the number of all blocks. */
  private final int[] firstBlocks;

  private final int[] stripeOfBlock;
  private final int[] kilobytes;

  public ColumnFooter(SectionFooter sections, PageCodec codec) throws IOException {
    this.sections = sections;
    DocumentDecoder in = sections.summary();
    firstRows = codec.readCountedInts(in);
    firstBlocks = codec.readCountedInts(in);
    kilobytes = codec.readCountedInts(in);
    layout = Layout.read(Wire.input(in.rest()));
    stripeOfBlock = new int[blocks()];
    for (int stripe = 0; stripe + 1 < firstBlocks.length; stripe++) {
      Arrays.fill(stripeOfBlock, firstBlocks[stripe], firstBlocks[stripe + 1], stripe);
    }
  }

  /** Encodes what the constructor reads. The arrays are as the fields of the same names. */
  public static ByteBuilder summary(
      Layout layout, int[] firstRows, int[] firstBlocks, int[] kilobytes, PageCodec codec)
      throws IOException {
    ByteBuilder out = new ByteBuilder();
    codec.writeCountedInts(firstRows, out);
    codec.writeCountedInts(firstBlocks, out);
    codec.writeCountedInts(kilobytes, out);
    layout.write(new DataOutputStream(out));
    return out;
  }

  public int blocks() {
    return firstRows.length - 1;
  }

  public int firstRowOf(int block) {
    return firstRows[block];
  }

  public int rowsIn(int block) {
    return firstRows[block + 1] - firstRows[block];
  }

  /** The section with the dictionary that the column's page in this block may use. */
  public int dictionaryOf(int column, int block) {
    int stripe = stripeOfBlock[block];
    int blocks = firstBlocks[stripe + 1] - firstBlocks[stripe];
    return layout.columnCount() * (firstBlocks[stripe] + stripe) + column * (blocks + 1);
  }

  public int pageOf(int column, int block) {
    return dictionaryOf(column, block) + 1 + block - firstBlocks[stripeOfBlock[block]];
  }

  /** The section after the column's last page in this block's stripe. */
  public int endOfPages(int column, int block) {
    return dictionaryOf(column + 1, block);
  }

  public int boundsOf(int column) {
    return sections.sections() - layout.columnCount() + column;
  }

  public boolean hasValues(int column, int block) {
    return !sections.isEmpty(pageOf(column, block));
  }

  /** The blocks in which the column has a value. */
  public BitSet blocksWith(int column) {
    BitSet blocks = new BitSet();
    for (int block = 0; block < blocks(); block++) {
      blocks.set(block, hasValues(column, block));
    }
    return blocks;
  }

  /** The most memory that a reader needs for the ids and the projected columns of a block. */
  public long memoryFor(Projection projection) {
    return (kilobytesFor(layout, projection) + kilobytes[layout.ids().column]) << 10;
  }

  private long kilobytesFor(Layout node, Projection projection) {
    long sum = Arrays.stream(kilobytes, node.column, node.columnCount()).sum();
    for (Layout child : node.children) {
      Projection within = node.wantedOf(child, projection);
      sum += within == null ? 0 : kilobytesFor(child, within);
    }
    return sum;
  }
}
