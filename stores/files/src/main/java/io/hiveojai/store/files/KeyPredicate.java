package io.hiveojai.store.files;

import io.hiveojai.store.Filter;
import io.hiveojai.store.IdRange;
import io.hiveojai.store.IdType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.predicate.Predicate;
import org.apache.paimon.predicate.PredicateBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A filter as Paimon takes it, to skip the row groups and pages that hold no wanted id. It may let
 * more ids pass than the filter does.
 */
final class KeyPredicate {
  /**
   * Parquet walks a predicate by recursion, so neighbouring ranges are joined down to this many.
   */
  private static final int RANGES = 256;

  private KeyPredicate() {}

  /** Null if nothing can be skipped. */
  static @Nullable Predicate of(Filter filter, PaimonStore store) {
    PredicateBuilder builder = new PredicateBuilder(store.rowType());
    List<IdRange> ranges = filter.idRanges();
    int step = 1 + ranges.size() / RANGES;
    List<Predicate> alternatives = new ArrayList<>();
    for (int first = 0; first < ranges.size(); first += step) {
      IdRange last = ranges.get(Math.min(first + step, ranges.size()) - 1);
      Object from = literal(ranges.get(first).from(), store.idType());
      Object until = literal(last.until(), store.idType());
      List<Predicate> bounds = new ArrayList<>();
      if (from != null) {
        bounds.add(builder.greaterOrEqual(0, from));
      }
      if (until != null) {
        bounds.add(builder.lessThan(0, until));
      }
      if (bounds.isEmpty()) {
        return null;
      }
      alternatives.add(PredicateBuilder.and(bounds));
    }
    return alternatives.isEmpty() ? null : PredicateBuilder.or(alternatives);
  }

  private static @Nullable Object literal(byte @Nullable [] bound, IdType idType) {
    if (bound == null || bound.length == 0) {
      return null;
    }
    if (idType == IdType.BINARY) {
      return bound;
    }
    // Paimon hands Parquet a String, which would move a bound that is not UTF-8.
    String text = new String(bound, StandardCharsets.UTF_8);
    return Arrays.equals(text.getBytes(StandardCharsets.UTF_8), bound)
        ? BinaryString.fromBytes(bound)
        : null;
  }
}
