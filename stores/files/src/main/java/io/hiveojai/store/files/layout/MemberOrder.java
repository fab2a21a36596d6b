package io.hiveojai.store.files.layout;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Finds the order in which most maps have their keys, although each may lack some. A file must
 * store the order of every map that departs from it.
 */
final class MemberOrder {
  private MemberOrder() {}

  /**
   * Sorts the members topologically by which has followed which, and returns their indexes. In a
   * cycle it takes the member that has least often followed one of those that are left.
   */
  static int[] of(List<PathSample> members) {
    Map<PathSample, Integer> indexes = new HashMap<>();
    members.forEach(member -> indexes.put(member, indexes.size()));
    long[] waiting = new long[members.size()];
    members.forEach(member -> addFollowers(member, 1, indexes, waiting));
    boolean[] placed = new boolean[members.size()];
    int[] order = new int[members.size()];
    int first = 0;
    for (int place = 0; place < order.length; place++) {
      while (placed[first]) {
        first++;
      }
      int best = first;
      for (int other = first + 1; waiting[best] > 0 && other < order.length; other++) {
        best = !placed[other] && waiting[other] < waiting[best] ? other : best;
      }
      placed[best] = true;
      order[place] = best;
      addFollowers(members.get(best), -1, indexes, waiting);
    }
    return order;
  }

  private static void addFollowers(
      PathSample member, long sign, Map<PathSample, Integer> indexes, long[] waiting) {
    member.followers.forEach(
        (next, count) -> waiting[Objects.requireNonNull(indexes.get(next))] += sign * count[0]);
  }
}
