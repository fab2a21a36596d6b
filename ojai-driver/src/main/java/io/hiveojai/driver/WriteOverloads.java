package io.hiveojai.driver;

import static org.ojai.DocumentConstants.ID_FIELD;

import io.hiveojai.driver.mutation.MutationBuilder;
import io.hiveojai.driver.write.OperationFactory;
import io.hiveojai.driver.write.OperationFactory.Kind;
import io.hiveojai.driver.write.WriteOperation;
import java.math.BigDecimal;
import org.ojai.Document;
import org.ojai.DocumentStream;
import org.ojai.FieldPath;
import org.ojai.Value;
import org.ojai.store.DocumentMutation;
import org.ojai.store.DocumentStore;
import org.ojai.store.QueryCondition;

/** The many overloads of {@link DocumentStore} that write. Each only builds an operation. */
abstract class WriteOverloads extends FindOverloads {
  final OperationFactory operations;

  WriteOverloads(OperationFactory operations) {
    this.operations = operations;
  }

  abstract void write(WriteOperation operation);

  abstract void writeAll(Kind kind, DocumentStream documents, FieldPath key);

  abstract boolean writeIf(QueryCondition condition, Object id, WriteOperation operation);

  @Override
  public final void insertOrReplace(String id, Document document) {
    write(operations.withId(Kind.INSERT_OR_REPLACE, id, document));
  }

  @Override
  public final void insertOrReplace(Value id, Document document) {
    write(operations.withId(Kind.INSERT_OR_REPLACE, id, document));
  }

  @Override
  public final void insert(String id, Document document) {
    write(operations.withId(Kind.INSERT, id, document));
  }

  @Override
  public final void insert(Value id, Document document) {
    write(operations.withId(Kind.INSERT, id, document));
  }

  @Override
  public final void replace(String id, Document document) {
    write(operations.withId(Kind.REPLACE, id, document));
  }

  @Override
  public final void replace(Value id, Document document) {
    write(operations.withId(Kind.REPLACE, id, document));
  }

  @Override
  public final void delete(String id) {
    write(operations.delete(id));
  }

  @Override
  public final void delete(Value id) {
    write(operations.delete(id));
  }

  @Override
  public final void insertOrReplace(Document document) {
    write(operations.withKey(Kind.INSERT_OR_REPLACE, document, ID_FIELD));
  }

  @Override
  public final void insertOrReplace(DocumentStream documents) {
    writeAll(Kind.INSERT_OR_REPLACE, documents, ID_FIELD);
  }

  @Override
  public final void insertOrReplace(Document document, FieldPath key) {
    write(operations.withKey(Kind.INSERT_OR_REPLACE, document, key));
  }

  @Override
  public final void insertOrReplace(DocumentStream documents, FieldPath key) {
    writeAll(Kind.INSERT_OR_REPLACE, documents, key);
  }

  @Override
  public final void insertOrReplace(Document document, String key) {
    write(operations.withKey(Kind.INSERT_OR_REPLACE, document, FieldPath.parseFrom(key)));
  }

  @Override
  public final void insertOrReplace(DocumentStream documents, String key) {
    writeAll(Kind.INSERT_OR_REPLACE, documents, FieldPath.parseFrom(key));
  }

  @Override
  public final void insert(Document document) {
    write(operations.withKey(Kind.INSERT, document, ID_FIELD));
  }

  @Override
  public final void insert(DocumentStream documents) {
    writeAll(Kind.INSERT, documents, ID_FIELD);
  }

  @Override
  public final void insert(Document document, FieldPath key) {
    write(operations.withKey(Kind.INSERT, document, key));
  }

  @Override
  public final void insert(DocumentStream documents, FieldPath key) {
    writeAll(Kind.INSERT, documents, key);
  }

  @Override
  public final void insert(Document document, String key) {
    write(operations.withKey(Kind.INSERT, document, FieldPath.parseFrom(key)));
  }

  @Override
  public final void insert(DocumentStream documents, String key) {
    writeAll(Kind.INSERT, documents, FieldPath.parseFrom(key));
  }

  @Override
  public final void replace(Document document) {
    write(operations.withKey(Kind.REPLACE, document, ID_FIELD));
  }

  @Override
  public final void replace(DocumentStream documents) {
    writeAll(Kind.REPLACE, documents, ID_FIELD);
  }

  @Override
  public final void replace(Document document, FieldPath key) {
    write(operations.withKey(Kind.REPLACE, document, key));
  }

  @Override
  public final void replace(DocumentStream documents, FieldPath key) {
    writeAll(Kind.REPLACE, documents, key);
  }

  @Override
  public final void replace(Document document, String key) {
    write(operations.withKey(Kind.REPLACE, document, FieldPath.parseFrom(key)));
  }

  @Override
  public final void replace(DocumentStream documents, String key) {
    writeAll(Kind.REPLACE, documents, FieldPath.parseFrom(key));
  }

  @Override
  public final void delete(Document document) {
    write(operations.withKey(Kind.DELETE, document, ID_FIELD));
  }

  @Override
  public final void delete(DocumentStream documents) {
    writeAll(Kind.DELETE, documents, ID_FIELD);
  }

  @Override
  public final void delete(Document document, FieldPath key) {
    write(operations.withKey(Kind.DELETE, document, key));
  }

  @Override
  public final void delete(DocumentStream documents, FieldPath key) {
    writeAll(Kind.DELETE, documents, key);
  }

  @Override
  public final void delete(Document document, String key) {
    write(operations.withKey(Kind.DELETE, document, FieldPath.parseFrom(key)));
  }

  @Override
  public final void delete(DocumentStream documents, String key) {
    writeAll(Kind.DELETE, documents, FieldPath.parseFrom(key));
  }

  @Override
  public final void update(String id, DocumentMutation mutation) {
    write(operations.update(id, mutation));
  }

  @Override
  public final void update(Value id, DocumentMutation mutation) {
    write(operations.update(id, mutation));
  }

  @Override
  public final void increment(String id, String field, byte step) {
    update(id, MutationBuilder.newMutation().increment(field, step));
  }

  @Override
  public final void increment(String id, String field, short step) {
    update(id, MutationBuilder.newMutation().increment(field, step));
  }

  @Override
  public final void increment(String id, String field, int step) {
    update(id, MutationBuilder.newMutation().increment(field, step));
  }

  @Override
  public final void increment(String id, String field, long step) {
    update(id, MutationBuilder.newMutation().increment(field, step));
  }

  @Override
  public final void increment(String id, String field, float step) {
    update(id, MutationBuilder.newMutation().increment(field, step));
  }

  @Override
  public final void increment(String id, String field, double step) {
    update(id, MutationBuilder.newMutation().increment(field, step));
  }

  @Override
  public final void increment(String id, String field, BigDecimal step) {
    update(id, MutationBuilder.newMutation().increment(field, step));
  }

  @Override
  public final void increment(Value id, String field, byte step) {
    update(id, MutationBuilder.newMutation().increment(field, step));
  }

  @Override
  public final void increment(Value id, String field, short step) {
    update(id, MutationBuilder.newMutation().increment(field, step));
  }

  @Override
  public final void increment(Value id, String field, int step) {
    update(id, MutationBuilder.newMutation().increment(field, step));
  }

  @Override
  public final void increment(Value id, String field, long step) {
    update(id, MutationBuilder.newMutation().increment(field, step));
  }

  @Override
  public final void increment(Value id, String field, float step) {
    update(id, MutationBuilder.newMutation().increment(field, step));
  }

  @Override
  public final void increment(Value id, String field, double step) {
    update(id, MutationBuilder.newMutation().increment(field, step));
  }

  @Override
  public final void increment(Value id, String field, BigDecimal step) {
    update(id, MutationBuilder.newMutation().increment(field, step));
  }

  @Override
  @SuppressWarnings("deprecation")
  public final boolean checkAndMutate(
      String id, QueryCondition condition, DocumentMutation mutation) {
    return writeIf(condition, id, operations.update(id, mutation));
  }

  @Override
  public final boolean checkAndDelete(String id, QueryCondition condition) {
    return writeIf(condition, id, operations.delete(id));
  }

  @Override
  public final boolean checkAndReplace(String id, QueryCondition condition, Document document) {
    return writeIf(condition, id, operations.withId(Kind.REPLACE, id, document));
  }

  @Override
  @SuppressWarnings("deprecation")
  public final boolean checkAndMutate(
      Value id, QueryCondition condition, DocumentMutation mutation) {
    return writeIf(condition, id, operations.update(id, mutation));
  }

  @Override
  public final boolean checkAndDelete(Value id, QueryCondition condition) {
    return writeIf(condition, id, operations.delete(id));
  }

  @Override
  public final boolean checkAndReplace(Value id, QueryCondition condition, Document document) {
    return writeIf(condition, id, operations.withId(Kind.REPLACE, id, document));
  }
}
