package io.hiveojai.driver;

import io.hiveojai.driver.query.QueryBuilder;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.DocumentStream;
import org.ojai.FieldPath;
import org.ojai.Value;
import org.ojai.store.DocumentStore;
import org.ojai.store.Query;
import org.ojai.store.QueryCondition;

/** The many overloads of {@link DocumentStore} that read. Each only builds a query. */
@SuppressWarnings("deprecation") // OJAI deprecates overloads that programs still call.
abstract class FindOverloads implements DocumentStore {
  /** The id is a String or a Value. */
  abstract @Nullable Document findOne(Object id, Query query);

  @Override
  public final @Nullable Document findById(String id) {
    return findOne(id, new QueryBuilder());
  }

  @Override
  public final @Nullable Document findById(String id, String... paths) {
    return findOne(id, new QueryBuilder().select(paths));
  }

  @Override
  public final @Nullable Document findById(String id, FieldPath... paths) {
    return findOne(id, new QueryBuilder().select(paths));
  }

  @Override
  public final @Nullable Document findById(String id, QueryCondition condition) {
    return findOne(id, new QueryBuilder().where(condition));
  }

  @Override
  public final @Nullable Document findById(String id, QueryCondition condition, String... paths) {
    return findOne(id, new QueryBuilder().where(condition).select(paths));
  }

  @Override
  public final @Nullable Document findById(
      String id, QueryCondition condition, FieldPath... paths) {
    return findOne(id, new QueryBuilder().where(condition).select(paths));
  }

  @Override
  public final @Nullable Document findById(Value id) {
    return findOne(id, new QueryBuilder());
  }

  @Override
  public final @Nullable Document findById(Value id, String... paths) {
    return findOne(id, new QueryBuilder().select(paths));
  }

  @Override
  public final @Nullable Document findById(Value id, FieldPath... paths) {
    return findOne(id, new QueryBuilder().select(paths));
  }

  @Override
  public final @Nullable Document findById(Value id, QueryCondition condition) {
    return findOne(id, new QueryBuilder().where(condition));
  }

  @Override
  public final @Nullable Document findById(Value id, QueryCondition condition, String... paths) {
    return findOne(id, new QueryBuilder().where(condition).select(paths));
  }

  @Override
  public final @Nullable Document findById(Value id, QueryCondition condition, FieldPath... paths) {
    return findOne(id, new QueryBuilder().where(condition).select(paths));
  }

  @Override
  public final DocumentStream find() {
    return find(new QueryBuilder());
  }

  @Override
  public final DocumentStream find(String... paths) {
    return find(new QueryBuilder().select(paths));
  }

  @Override
  public final DocumentStream find(FieldPath... paths) {
    return find(new QueryBuilder().select(paths));
  }

  @Override
  public final DocumentStream find(QueryCondition condition) {
    return find(new QueryBuilder().where(condition));
  }

  @Override
  public final DocumentStream find(QueryCondition condition, String... paths) {
    return find(new QueryBuilder().where(condition).select(paths));
  }

  @Override
  public final DocumentStream find(QueryCondition condition, FieldPath... paths) {
    return find(new QueryBuilder().where(condition).select(paths));
  }

  @Override
  public final DocumentStream findQuery(Query query) {
    return find(query);
  }

  @Override
  public final DocumentStream findQuery(String json) {
    return find(QueryBuilder.parse(json));
  }
}
