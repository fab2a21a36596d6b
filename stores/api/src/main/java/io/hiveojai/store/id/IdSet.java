package io.hiveojai.store.id;

import io.hiveojai.store.io.Wire;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ids that lie in any of some ranges. */
public final class IdSet {
  public static final IdSet ALL = new IdSet(Collections.singletonList(IdRange.ALL));

  private final List<IdRange> ranges;

  private IdSet(List<IdRange> ranges) {
    this.ranges = Collections.unmodifiableList(ranges);
  }

  /** The ranges may be empty, overlap and come in any order. */
  public static IdSet of(Collection<IdRange> ranges) {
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
    return new IdSet(merged);
  }

  public static IdSet between(byte[] from, byte @Nullable [] until) {
    return of(Collections.singletonList(new IdRange(from, until)));
  }

  public static IdSet anyOf(Stream<IdSet> sets) {
    return of(sets.flatMap(set -> set.ranges.stream()).collect(Collectors.toList()));
  }

  /** The ids that both sets have. */
  public IdSet and(IdSet other) {
    if (isAll() || other.isAll()) {
      return isAll() ? other : this;
    }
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
    return of(common);
  }

  /** The one range from the lowest id to the highest. An empty set stays empty. */
  public IdSet hull() {
    return ranges.isEmpty()
        ? this
        : between(ranges.get(0).from(), ranges.get(ranges.size() - 1).until());
  }

  /** Ascending, and neither empty nor overlapping. */
  public List<IdRange> ranges() {
    return ranges;
  }

  /** Whether it is a list of single ids. */
  public boolean isLookUp() {
    return ranges.stream().allMatch(IdRange::isOneId);
  }

  public boolean isAll() {
    return ranges.size() == 1 && ranges.get(0).from().length == 0 && ranges.get(0).until() == null;
  }

  public static IdSet only(Collection<byte[]> ids) {
    return of(ids.stream().map(IdRange::only).collect(Collectors.toList()));
  }

  /** Whether it has any id from {@code lowest} to {@code highest}, both included. */
  public boolean hasAny(byte[] lowest, byte[] highest) {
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
      Wire.writeBytes(out, range.from());
      byte[] until = range.until();
      // No range that holds an id ends at the empty one.
      Wire.writeBytes(out, until == null ? IdRange.ALL.from() : until);
    }
  }

  public static IdSet read(DataInput in) throws IOException {
    List<IdRange> ranges = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      byte[] from = Wire.readBytes(in);
      byte[] until = Wire.readBytes(in);
      ranges.add(new IdRange(from, until.length == 0 ? null : until));
    }
    return new IdSet(ranges);
  }
}
