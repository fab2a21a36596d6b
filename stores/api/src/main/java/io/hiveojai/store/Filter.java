package io.hiveojai.store;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.io.WritableUtils;

/** Which documents a scan returns: those whose ids lie in any of some ranges. */
public final class Filter {
  public static final Filter ALL = new Filter(Collections.singletonList(IdRange.ALL));

  private final List<IdRange> ranges;

  private Filter(List<IdRange> ranges) {
    this.ranges = Collections.unmodifiableList(ranges);
  }

  /** The ranges may be empty, overlap and come in any order. */
  public static Filter ofIds(Collection<IdRange> ranges) {
    List<IdRange> sorted = new ArrayList<>(ranges);
    sorted.removeIf(range -> !range.endsAfter(range.from()));
    sorted.sort((a, b) -> IdRange.compare(a.from(), b.from()));
    List<IdRange> merged = new ArrayList<>();
    for (IdRange range : sorted) {
      int last = merged.size() - 1;
      if (last < 0 || !merged.get(last).endsAfter(range.from())) {
        merged.add(range);
      } else if (range.until() == null || !merged.get(last).endsAfter(range.until())) {
        merged.set(last, new IdRange(merged.get(last).from(), range.until()));
      }
    }
    return new Filter(merged);
  }

  public static Filter anyOf(Stream<Filter> filters) {
    return ofIds(filters.flatMap(filter -> filter.ranges.stream()).collect(Collectors.toList()));
  }

  /** The ids that both filters accept. */
  public Filter and(Filter other) {
    List<IdRange> common = new ArrayList<>();
    for (int i = 0, j = 0; i < ranges.size() && j < other.ranges.size(); ) {
      IdRange mine = ranges.get(i);
      IdRange theirs = other.ranges.get(j);
      byte[] from = IdRange.compare(mine.from(), theirs.from()) > 0 ? mine.from() : theirs.from();
      byte[] myEnd = mine.until();
      if (myEnd != null && theirs.endsAfter(myEnd)) {
        common.add(new IdRange(from, myEnd));
        i++;
      } else {
        common.add(new IdRange(from, theirs.until()));
        j++;
      }
    }
    return ofIds(common);
  }

  /** Ascending, and neither empty nor overlapping. */
  public List<IdRange> idRanges() {
    return ranges;
  }

  public boolean acceptsAll() {
    return ranges.size() == 1 && ranges.get(0).from().length == 0 && ranges.get(0).until() == null;
  }

  /** Whether it accepts any id from {@code lowest} to {@code highest}, both included. */
  public boolean acceptsAny(byte[] lowest, byte[] highest) {
    int low = 0;
    int high = ranges.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (ranges.get(middle).endsAfter(lowest)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low < ranges.size() && IdRange.compare(ranges.get(low).from(), highest) <= 0;
  }

  public void write(DataOutput out) throws IOException {
    out.writeInt(ranges.size());
    for (IdRange range : ranges) {
      WritableUtils.writeCompressedByteArray(out, range.from());
      WritableUtils.writeCompressedByteArray(out, range.until());
    }
  }

  public static Filter read(DataInput in) throws IOException {
    List<IdRange> ranges = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      byte[] from = WritableUtils.readCompressedByteArray(in);
      ranges.add(new IdRange(from, WritableUtils.readCompressedByteArray(in)));
    }
    return new Filter(ranges);
  }
}
