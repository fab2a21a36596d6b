package io.hiveojai.store.filter;

import io.hiveojai.store.id.IdSet;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Says which documents a scan wants. A store must return none outside the ids. The condition is
 * only a hint: a store may skip documents that fail it, and the caller checks the rest.
 */
public final class Filter {
  public static final Filter ALL = of(IdSet.ALL);

  private final IdSet ids;
  private final Condition condition;

  private Filter(IdSet ids, Condition condition) {
    this.ids = ids;
    this.condition = condition;
  }

  public static Filter of(IdSet ids) {
    return new Filter(ids, Condition.ALWAYS);
  }

  public static Filter of(Condition condition) {
    IdSet ids =
        condition.fold(
            FieldTest::ids,
            all -> all.stream().reduce(IdSet.ALL, IdSet::and),
            any -> IdSet.anyOf(any.stream()));
    List<Condition> rest = new ArrayList<>(condition.conjuncts());
    rest.removeIf(part -> part.fold(FieldTest::isOfId, Filter::allTrue, Filter::allTrue));
    return new Filter(ids, Condition.allOf(rest));
  }

  public IdSet ids() {
    return ids;
  }

  public Condition condition() {
    return condition;
  }

  public Filter within(IdSet others) {
    return new Filter(ids.and(others), condition);
  }

  public void write(DataOutput out) throws IOException {
    ids.write(out);
    condition.write(out);
  }

  public static Filter read(DataInput in) throws IOException {
    return new Filter(IdSet.read(in), Condition.read(in));
  }

  private static boolean allTrue(List<Boolean> answers) {
    return !answers.contains(false);
  }
}
