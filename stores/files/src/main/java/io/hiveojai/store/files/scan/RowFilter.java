package io.hiveojai.store.files.scan;

import io.hiveojai.document.vector.ObjectVector;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.document.vector.UnionVector;
import io.hiveojai.document.vector.ValueVector;
import io.hiveojai.store.filter.Comparison;
import io.hiveojai.store.filter.Condition;
import io.hiveojai.store.filter.FieldTest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a condition on a batch, a vector at a time. As {@link FieldTest} demands, a document
 * passes a test whenever its vectors cannot decide it.
 */
abstract class RowFilter {
  private boolean[] results = {};

  static RowFilter of(Condition condition, ObjectVector documents) {
    return condition.fold(
        test -> ofObjects(documents, test, 0),
        all -> junction(all, true),
        any -> junction(any, false));
  }

  /** Says for each of the first values whether it passes. The array is reused. */
  final boolean[] test(int count) {
    results = results.length < count ? new boolean[count + count / 2] : results;
    fill(results, count);
    return results;
  }

  abstract void fill(boolean[] passes, int count);

  private static RowFilter of(ObjIntConsumer<boolean[]> filling) {
    return new RowFilter() {
      @Override
      void fill(boolean[] passes, int count) {
        filling.accept(passes, count);
      }
    };
  }

  private static RowFilter always(boolean result) {
    return of((passes, count) -> Arrays.fill(passes, 0, count, result));
  }

  /** Combines tests with AND if {@code all} is true, and otherwise with OR. */
  private static RowFilter junction(List<RowFilter> parts, boolean all) {
    return of(
        (passes, count) -> {
          Arrays.fill(passes, 0, count, all);
          for (RowFilter part : parts) {
            boolean[] own = part.test(count);
            for (int i = 0; i < count; i++) {
              passes[i] = own[i] == all ? passes[i] : !all;
            }
          }
        });
  }

  /** For maps that have the key at {@code depth} of the test's path. */
  private static RowFilter ofObjects(ObjectVector objects, FieldTest test, int depth) {
    String key = test.path().get(depth);
    boolean wantsNull = test.comparison() == Comparison.IS_NULL;
    int[] alike = objects.membersLike(key);
    // Hive's reader may match a key in another letter case to another column, and then see NULL in
    // this one.
    if (wantsNull && Arrays.stream(alike).anyMatch(member -> !objects.name(member).equals(key))) {
      return always(true);
    }
    List<RowFilter> members = new ArrayList<>();
    for (int member : alike) {
      UnionVector values = objects.member(member);
      members.add(
          alike.length > 1
              ? ofUnion(values, false, true, branch -> always(true))
              : ofUnion(values, wantsNull, wantsNull, branch -> ofBranch(branch, test, depth + 1)));
    }
    RowFilter shredded =
        members.size() == 1
            ? members.get(0)
            : members.isEmpty() ? always(wantsNull) : junction(members, false);
    return of(
        (passes, count) -> {
          shredded.fill(passes, count);
          for (int i = 0; objects.hasResiduals() && i < count; i++) {
            passes[i] |= objects.hasResidual(i);
          }
        });
  }

  private static RowFilter ofUnion(
      UnionVector values,
      boolean ifAbsent,
      boolean ifNull,
      Function<ValueVector, RowFilter> ofBranch) {
    RowFilter[] byTag = new RowFilter[values.counts.length];
    Arrays.setAll(
        byTag,
        tag ->
            tag >= UnionVector.FIRST_BRANCH
                ? ofBranch.apply(values.branch(tag))
                : always(tag == UnionVector.NULL ? ifNull : ifAbsent));
    boolean[][] results = new boolean[byTag.length][];
    return of(
        (passes, count) -> {
          if (values.sharedTag != UnionVector.MIXED) {
            byTag[values.sharedTag].fill(passes, count);
            return;
          }
          for (int tag = 0; tag < byTag.length; tag++) {
            if (values.counts[tag] > 0) {
              results[tag] = byTag[tag].test(values.counts[tag]);
            }
          }
          for (int i = 0; i < count; i++) {
            passes[i] = results[values.tags[i]][values.offsets[i]];
          }
        });
  }

  private static RowFilter ofBranch(ValueVector branch, FieldTest test, int depth) {
    if (depth < test.path().size()) {
      return branch instanceof ObjectVector
          ? ofObjects((ObjectVector) branch, test, depth)
          : always(true);
    }
    ValueTest comparison =
        branch instanceof ScalarVector ? ValueTest.of(test, ((ScalarVector) branch).shape()) : null;
    return comparison == null ? always(true) : new OfScalars((ScalarVector) branch, comparison);
  }

  /** Tests each entry of a dictionary once, and not each value. */
  private static final class OfScalars extends RowFilter {
    private final ScalarVector values;
    private final ValueTest comparison;
    private @Nullable ScalarVector dictionary;
    private boolean[] byCode = {};

    OfScalars(ScalarVector values, ValueTest comparison) {
      this.values = values;
      this.comparison = comparison;
    }

    @Override
    void fill(boolean[] passes, int count) {
      ScalarVector current = values.dictionary;
      if (current == null) {
        comparison.test(values, passes, count);
        return;
      }
      if (current != dictionary) {
        dictionary = current;
        byCode = new boolean[current.size];
        comparison.test(current, byCode, current.size);
      }
      for (int i = 0; i < count; i++) {
        passes[i] = byCode[values.codes[i]];
      }
    }
  }
}
