package io.hiveojai.store.files.index;

import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.store.files.columns.ColumnFile;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.page.PageCodec;
import io.hiveojai.store.files.section.SectionReader;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.FieldTest;
import io.hiveojai.store.io.Wire;
import java.io.DataInput;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/** Finds the blocks of a data file that may have some values at an indexed path. */
public final class IndexReader {
  private IndexReader() {}

  /** Null if the test is not for equality, or the file has no index on its path. */
  public static @Nullable BitSet blocksThatMayPass(
      ColumnFile columns, FieldTest test, PageCodec codec) throws IOException {
    DataFile.Index index = columns.file.index();
    if (index == null || test.comparison() != Comparison.IN) {
      return null;
    }
    try (SectionReader sections = columns.file.open(index.stored, codec, null)) {
      DataInput listed = Wire.input(sections.footer().summary().rest());
      for (int left = listed.readInt(); left > 0; left--) {
        PathIndex path = PathIndex.read(listed);
        if (path.path.equals(PathIndex.folded(test.path()))) {
          return search(sections, path, test, columns.footer.blocks());
        }
      }
      return null;
    }
  }

  private static BitSet search(SectionReader sections, PathIndex index, FieldTest test, int blocks)
      throws IOException {
    BitSet found = new BitSet();
    index.blocksByClass.forEach(
        (valueClass, holding) -> {
          if (!ValueClass.isComparable(valueClass, test)) {
            found.or(holding);
          }
        });
    long[] lowest =
        Arrays.stream(IndexKeys.hashesOf(test))
            .mapToLong(hash -> PathEntries.entryOf(hash, 0, blocks))
            .sorted()
            .toArray();
    SectionReader.Window window = sections.newWindow();
    long[] starts = index.firstEntries;
    int next = 0;
    for (int section = 0; section < starts.length; section++) {
      // A hash has the entries from its lowest on, one for each block.
      while (next < lowest.length && lowest[next] + blocks <= starts[section]) {
        next++;
      }
      if (next < lowest.length
          && (section + 1 == starts.length || lowest[next] < starts[section + 1])) {
        DocumentDecoder in = window.read(index.firstSection + section);
        ScalarVector entries = sections.codec.readCounted(in, Shape.of(Type.LONG));
        for (int i = 0, wanted = next; i < entries.size && wanted < lowest.length; ) {
          long block = entries.longs[i] - lowest[wanted];
          if (block >= blocks) {
            wanted++;
          } else {
            if (block >= 0) {
              found.set((int) block);
            }
            i++;
          }
        }
      }
    }
    return found;
  }
}
