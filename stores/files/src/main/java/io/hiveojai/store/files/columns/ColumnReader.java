package io.hiveojai.store.files.columns;

import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.document.vector.UnionVector;
import io.hiveojai.store.files.layout.ColumnFooter;
import io.hiveojai.store.files.page.PageCodec;
import io.hiveojai.store.files.section.SectionReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Decodes the pages of one column. */
final class ColumnReader {
  final ScalarVector values;

  private final ColumnFooter footer;
  private final PageCodec codec;
  private final SectionReader.Window window;
  private final int column;
  private int loaded = -2;
  private int dictionarySection = -1;
  private @Nullable ScalarVector dictionary;

  ColumnReader(ColumnFile file, int column, Shape shape) {
    this.column = column;
    footer = file.footer;
    codec = file.sections.codec;
    window = file.sections.newWindow();
    values = new ScalarVector(shape);
  }

  /** Fills {@link #values} with a block's {@code count} values, or empties it if it has no page. */
  ScalarVector load(int block, int count) throws IOException {
    if (block == loaded) {
      return values;
    }
    if (!footer.hasValues(column, block)) {
      values.size = 0;
    } else if (codec.read(page(block), count, values)) {
      int section = footer.dictionaryOf(column, block);
      if (section != dictionarySection) {
        dictionary = codec.readCounted(window.read(section, aheadOf(block)), values.shape());
        dictionarySection = section;
      }
      values.dictionary = dictionary;
    }
    loaded = block;
    return values;
  }

  void loadTags(int block, int count, UnionVector into) throws IOException {
    if (footer.hasValues(column, block)) {
      codec.readTags(page(block), count, into);
    } else {
      into.share(UnionVector.ABSENT, count);
    }
    loaded = block;
  }

  private DocumentDecoder page(int block) throws IOException {
    return window.read(footer.pageOf(column, block), aheadOf(block));
  }

  /** Later pages are fetched along with this one only while the scan skips no block. */
  private int aheadOf(int block) {
    return block == loaded + 1 ? footer.endOfPages(column, block) : 0;
  }
}
