package io.hiveojai.store.files.shred;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.store.files.page.BytesDictionary;
import io.hiveojai.store.files.page.PageCodec;

/**
 * The dictionary of one column in one stripe. Pages use it until it is full, or until it turns out
 * that the values seldom repeat. The stripe's later pages hold their values themselves.
 */
final class StripeDictionary {
  /** A look-up of one document decodes the dictionary of each column. */
  private static final int MOST_BYTES = 256 << 10;

  /** After this many values, at least one in {@link #VALUES_PER_REPEAT} must have repeated. */
  private static final int TRIAL_VALUES = 1024;

  private static final int VALUES_PER_REPEAT = 16;

  private final BytesDictionary strings = new BytesDictionary();

  /** How many of the entries the pages use. */
  private int used;

  private int values;
  private boolean closed;

  /** Gives the vector codes and this dictionary, or leaves it as it is. */
  void encode(ScalarVector page) {
    ScalarVector entries = strings.entries();
    if (page.codes.length < page.size) {
      page.codes = new int[page.size + page.size / 2];
    }
    for (int i = 0; i < page.size && !closed; i++) {
      closed =
          entries.offsets[entries.size] + page.length(i) > MOST_BYTES
              || (values >= TRIAL_VALUES && (values - entries.size) * VALUES_PER_REPEAT < values);
      if (!closed) {
        page.codes[i] = strings.add(page.bytes, page.offsets[i], page.length(i));
        values++;
      }
    }
    if (!closed && values > entries.size) {
      page.dictionary = entries;
      used = entries.size;
    }
  }

  /** Writes the entries, if a page uses any, and starts anew. Returns their decoded size. */
  int flush(PageCodec codec, ByteBuilder out) {
    ScalarVector entries = strings.entries();
    entries.size = used;
    int bytes = entries.offsets[used] + used * Integer.BYTES;
    if (used > 0) {
      codec.writeCounted(entries, out);
    }
    strings.clear();
    used = 0;
    values = 0;
    closed = false;
    return bytes;
  }
}
