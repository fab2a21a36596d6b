package io.hiveojai.store.files.index;

import io.hiveojai.document.FieldNames;
import io.hiveojai.store.io.Wire;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.io.WritableUtils;

/** What an index file's footer says about one path. */
final class PathIndex {
  /** The keys, in lower case. */
  final List<String> path;

  /** For each {@link ValueClass}, the blocks that have such a value. */
  final Map<Integer, BitSet> blocksByClass;

  /** The path's entries are in consecutive sections, from this one on. */
  final int firstSection;

  /** The first entry in each of those sections. */
  final long[] firstEntries;

  PathIndex(
      List<String> path,
      Map<Integer, BitSet> blocksByClass,
      int firstSection,
      long[] firstEntries) {
    this.path = folded(path);
    this.blocksByClass = blocksByClass;
    this.firstSection = firstSection;
    this.firstEntries = firstEntries;
  }

  static List<String> folded(List<String> path) {
    return path.stream().map(FieldNames::fold).collect(Collectors.toList());
  }

  void write(DataOutput out) throws IOException {
    WritableUtils.writeStringArray(out, path.toArray(new String[0]));
    out.writeInt(blocksByClass.size());
    for (Map.Entry<Integer, BitSet> valueClass : blocksByClass.entrySet()) {
      out.writeInt(valueClass.getKey());
      Wire.writeBytes(out, valueClass.getValue().toByteArray());
    }
    out.writeInt(firstSection);
    out.writeInt(firstEntries.length);
    for (long entry : firstEntries) {
      out.writeLong(entry);
    }
  }

  static PathIndex read(DataInput in) throws IOException {
    List<String> path = Arrays.asList(WritableUtils.readStringArray(in));
    Map<Integer, BitSet> blocksByClass = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      blocksByClass.put(in.readInt(), BitSet.valueOf(Wire.readBytes(in)));
    }
    int firstSection = in.readInt();
    long[] firstEntries = new long[in.readInt()];
    for (int i = 0; i < firstEntries.length; i++) {
      firstEntries[i] = in.readLong();
    }
    return new PathIndex(path, blocksByClass, firstSection, firstEntries);
  }
}
