package io.hiveojai.store.files.shred;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.store.files.page.PageCodec;
import io.hiveojai.store.files.section.SectionReader;
import io.hiveojai.store.files.section.SectionWriter;
import java.io.IOException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the pages of one column, and holds them until their stripe is complete. Each method that
 * takes a vector writes the current block's page, and empties the vector.
 */
final class ColumnWriter {
  /** For each value, what a reader keeps beside its bytes. */
  private static final int VALUE_BYTES = 12;

  private static final int TAG_BYTES = 5;

  private final PageCodec codec;
  private final ByteBuilder pages = new ByteBuilder();
  private IntStream.Builder pageEnds = IntStream.builder();
  private @Nullable StripeDictionary dictionary;
  private @Nullable PageBounds bounds;
  private int blocks;
  private int largestPage;
  private int largestStripe;

  ColumnWriter(PageCodec codec) {
    this.codec = codec;
  }

  void writeTags(byte[] tags, int count) {
    codec.writeTags(tags, count, pages);
    largestPage = Math.max(largestPage, count * TAG_BYTES);
  }

  void write(ScalarVector values) {
    if (values.size > 0) {
      codec.write(values, pages);
      int bytes =
          values.holdsBytes() && values.dictionary == null ? values.offsets[values.size] : 0;
      largestPage = Math.max(largestPage, bytes + values.size * VALUE_BYTES);
    }
    values.size = 0;
    values.dictionary = null;
  }

  /** For strings that may repeat, and so be worth a dictionary. */
  void writeRepetitive(ScalarVector values) {
    encode(values);
    write(values);
  }

  /** For values that a condition may test. */
  void writeWithBounds(ScalarVector values) {
    if (values.size > 0) {
      encode(values);
      boundsOf(values).add(blocks, values);
      write(values);
    }
  }

  /** For ids, which are in order, and whose bounds are kept whole. */
  void writeIds(ScalarVector ids) {
    boundsOf(ids).add(blocks, ids, 0, ids.size - 1, Integer.MAX_VALUE);
    write(ids);
  }

  void endBlock() {
    pageEnds.add(pages.length());
    blocks++;
  }

  /** The size of the stripe's pages so far. */
  int size() {
    return pages.length();
  }

  void endStripe(SectionWriter out) throws IOException {
    ByteBuilder entries = new ByteBuilder();
    int decoded = dictionary == null ? 0 : dictionary.flush(codec, entries);
    largestStripe =
        Math.max(largestStripe, decoded + Math.min(pages.length(), SectionReader.BYTES_AHEAD));
    out.add(entries);
    int start = 0;
    for (int end : pageEnds.build().toArray()) {
      out.add(pages.array(), start, end - start);
      start = end;
    }
    pages.clear();
    pageEnds = IntStream.builder();
  }

  void endFile(SectionWriter out) throws IOException {
    if (bounds != null) {
      codec.writeCounted(bounds.values, pages);
    }
    out.add(pages);
  }

  /** About how much memory a reader of this column needs. */
  int kilobytes() {
    return (largestPage + largestStripe + 1023) >> 10;
  }

  private void encode(ScalarVector values) {
    if (values.holdsBytes() && values.size > 0) {
      if (dictionary == null) {
        dictionary = new StripeDictionary();
      }
      dictionary.encode(values);
    }
  }

  private PageBounds boundsOf(ScalarVector values) {
    if (bounds == null) {
      bounds = new PageBounds(values.shape());
    }
    return bounds;
  }
}
