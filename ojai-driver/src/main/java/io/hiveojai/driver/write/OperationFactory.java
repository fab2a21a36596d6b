package io.hiveojai.driver.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Sets;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.Limits;
import io.hiveojai.driver.mutation.FieldMutation;
import io.hiveojai.driver.mutation.MutationBuilder;
import io.hiveojai.driver.query.CompiledQuery;
import io.hiveojai.driver.query.QueryBuilder;
import io.hiveojai.driver.tree.OjaiValues;
import io.hiveojai.driver.tree.PathSteps;
import io.hiveojai.driver.tree.ValueTrees;
import io.hiveojai.store.LimitedStore.DocumentCheck;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.id.IdType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.FieldPath;
import org.ojai.Value;
import org.ojai.exceptions.EncodingException;
import org.ojai.store.DocumentMutation;
import org.ojai.store.QueryCondition;
import org.ojai.store.exceptions.DocumentExistsException;
import org.ojai.store.exceptions.DocumentNotFoundException;
import org.ojai.store.exceptions.IllegalMutationException;
import org.ojai.store.exceptions.StoreException;

/** Turns an application's calls into operations on one table, checking what it can at once. */
public final class OperationFactory {
  /** OJAI's calls that take a whole document. */
  public enum Kind {
    INSERT,
    REPLACE,
    INSERT_OR_REPLACE,
    DELETE
  }

  private final TablePath path;
  private final IdType idType;
  private final DocumentCheck limits;

  public OperationFactory(TablePath path, IdType idType, DocumentCheck limits) {
    this.limits = limits;
    this.path = path;
    this.idType = idType;
  }

  /** Checks the type of an id, given as a String or a Value, and returns it as a tree. */
  public Object idOf(@Nullable Object given) {
    Object id = OjaiValues.toTree(given);
    if (!ValueTrees.typeOf(id).name().equals(idType.name())) {
      throw new StoreException(
          String.format(
              "Cannot use an id of type %s: the document table %s has %s ids.",
              given == null ? "NULL" : ValueTrees.typeOf(id), path, idType));
    }
    return id;
  }

  /** For a call that gives the id beside the document. Use {@link #delete} for a deletion. */
  public WriteOperation withId(Kind kind, Object id, Document document) {
    Map<String, Object> fields = ValueTrees.map(OjaiValues.toTree(document));
    Object own = fields.remove(FieldNames.ID);
    byte[] key = bytesOf(id);
    if (own != null && !own.equals(idOf(id))) {
      throw new StoreException(failure(key, "it has another _id"));
    }

    byte[] encoded = encode(key, fields);
    if (kind == Kind.INSERT_OR_REPLACE) {
      return WriteOperation.put(key, document, encoded);
    }
    return WriteOperation.edit(
        key,
        document,
        encoded.length,
        Collections.emptySet(),
        stored -> {
          if (kind == Kind.INSERT && stored != null) {
            throw new DocumentExistsException(failure(key, "it exists"));
          } else if (kind == Kind.REPLACE && stored == null) {
            throw new DocumentNotFoundException(failure(key, "it does not exist"));
          }
          return encoded;
        });
  }

  /** For a call that takes the id from one of the document's fields. */
  public WriteOperation withKey(Kind kind, Document document, FieldPath key) {
    Value id = document.getValue(key);
    if (id == null) {
      throw new StoreException("Cannot write a document to " + path + ": it has no " + key + ".");
    }
    if (kind == Kind.DELETE) {
      return WriteOperation.put(bytesOf(id), document, null);
    }
    if (!PathSteps.of(key).equals(PathSteps.of(FieldNames.ID))
        && document.getValue(FieldNames.ID) != null) {
      throw new StoreException(failure(bytesOf(id), "it has an _id beside the key " + key));
    }
    return withId(kind, id, document);
  }

  public WriteOperation delete(Object id) {
    return WriteOperation.put(bytesOf(id), documentWithOnly(id), null);
  }

  /** Creates the document if there is none. */
  public WriteOperation update(Object id, DocumentMutation mutation) {
    byte[] key = bytesOf(id);
    Consumer<Map<String, Object>> change = FieldMutation.of(mutation);
    return WriteOperation.edit(
        key,
        documentWithOnly(id),
        MutationBuilder.hasBuilt(mutation) ? mutation.asJsonString().length() : 0,
        FieldMutation.fieldsOf(mutation),
        stored -> {
          Map<String, Object> fields =
              stored == null ? new LinkedHashMap<>() : ValueTrees.decode(stored);
          try {
            change.accept(fields);
          } catch (IllegalMutationException e) {
            throw new IllegalMutationException(failure(key, e.getMessage()), e);
          }
          return stored == null && fields.isEmpty() ? null : encode(key, fields);
        });
  }

  /** Runs the operation only if the document meets the condition, and sets {@code met} to that. */
  public WriteOperation onlyIf(
      QueryCondition condition, Object id, WriteOperation then, AtomicBoolean met) {
    CompiledQuery test = new CompiledQuery(new QueryBuilder().where(condition));
    return WriteOperation.edit(
        then.id,
        then.given,
        then.bytes,
        Sets.union(then.fields, test.testedFields()),
        stored -> {
          Map<String, Object> document = ValueTrees.decode(stored == null ? new byte[0] : stored);
          document.put(FieldNames.ID, idOf(id));
          met.set(stored != null && test.matches(document));
          return met.get() ? then.effect.on(stored) : stored;
        });
  }

  /** Fails if the store has limits of its own that the document exceeds. */
  public void requireStorable(byte[] id, byte[] fields) {
    String problem = limits.problemWith(idType, ByteBuilder.of(id), ByteBuilder.of(fields));
    if (problem != null) {
      throw new StoreException(failure(id, problem));
    }
  }

  private Document documentWithOnly(Object id) {
    return OjaiValues.toDocument(Collections.singletonMap(FieldNames.ID, idOf(id)));
  }

  private byte[] bytesOf(Object given) {
    Object id = idOf(given);
    byte[] bytes = id instanceof String ? ((String) id).getBytes(UTF_8) : ValueTrees.bytes(id);
    if (bytes.length == 0 || bytes.length > Limits.ID_BYTES) {
      throw new StoreException(failure(bytes, "an id has 1 to " + Limits.ID_BYTES + " bytes"));
    }
    if (id instanceof String && !id.equals(new String(bytes, UTF_8))) {
      throw new StoreException(failure(bytes, "its id holds half of a surrogate pair"));
    }
    return bytes;
  }

  private byte[] encode(byte[] id, Map<String, Object> fields) {
    try {
      return ValueTrees.encode(fields);
    } catch (EncodingException e) {
      throw new StoreException(failure(id, e.getMessage()), e);
    }
  }

  private String failure(byte[] id, @Nullable String reason) {
    return String.format(
        "Cannot write document %s of %s: %s.", idType.show(id, 0, id.length), path, reason);
  }
}
