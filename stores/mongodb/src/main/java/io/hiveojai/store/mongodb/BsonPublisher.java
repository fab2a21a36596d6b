package io.hiveojai.store.mongodb;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import io.hiveojai.function.IOConsumer;
import io.hiveojai.store.commit.UnfinishedCommitException;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.server.CommitIntent;
import io.hiveojai.store.server.CommitLease;
import io.hiveojai.store.server.CommitPublisher;
import io.hiveojai.store.server.CommitState;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.bson.BsonDocument;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * MongoDB's steps of the commit protocol. It makes the checks before a commit is decided, and
 * leaves the writes to {@link Publication}.
 */
final class BsonPublisher implements CommitPublisher {
  /** The intent must fit in one document, so parts beyond this size move to collections. */
  private static final long LARGEST_INTENT = 8 << 20;

  private final CollectionTable table;

  /** The last commit whose staged collections {@link #apply} has dropped. */
  private @Nullable CommitIntent tidied;

  BsonPublisher(CollectionTable table) {
    this.table = table;
  }

  @Override
  public List<byte[]> prepare(WriteId write, List<StagedPart> staged) throws IOException {
    List<byte[]> states = new ArrayList<>();
    long bytes = 0;
    for (StagedPart next : staged) {
      Part part = Part.decode(next.state());
      bytes += next.state().length;
      if (part.documents.collection != null || !part.documents.inline.isEmpty()) {
        states.add(bytes > LARGEST_INTENT ? onServer(part, write).encode() : next.state());
      }
    }
    return states;
  }

  private Part onServer(Part part, WriteId write) throws IOException {
    return new Part(
        part.kind,
        part.basis,
        onServer(part.documents, write),
        onServer(part.originals, write),
        part.dependencies,
        part.ids.hull(),
        part.idKinds);
  }

  private Shelf onServer(Shelf staged, WriteId write) throws IOException {
    if (staged.collection != null) {
      return staged;
    }
    try (ShelfWriter writer = new ShelfWriter(table, write)) {
      for (RawBsonDocument document : staged.inline) {
        writer.add(document);
      }
      return writer.finishOnServer();
    }
  }

  private void requireStaged(List<Part> parts, MongoDatabase database) throws IOException {
    List<String> needed = parts.stream().flatMap(Part::collections).collect(Collectors.toList());
    if (!needed.isEmpty()
        && !new HashSet<>(new Staging(database, table.uuid()).list()).containsAll(needed)) {
      throw table.refusal("write", "a collection with its staged documents is gone.");
    }
  }

  /**
   * Whether the collection has gained a kind of id since a part was staged. The writer chose the
   * BSON types of new ids by the kinds that it saw, so it might now duplicate a stored id.
   */
  private boolean gainedIdKinds(List<Part> parts, MongoDatabase database) {
    EnumSet<IdKind> now = IdKind.allIn(table.in(database));
    IdKind plain = IdKind.of(table.idType());
    for (Part part : parts) {
      EnumSet<IdKind> gained = EnumSet.copyOf(now);
      gained.removeAll(part.idKinds);
      // A writer that saw only plain ids and ObjectIds chooses the same with or without the former.
      if (EnumSet.of(plain, IdKind.OBJECT_ID).containsAll(part.idKinds)) {
        gained.remove(plain);
      }
      if (!gained.isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /**
   * Checks new documents against the validator before any is written. A later refusal would need an
   * undo, which fails if the old documents do not pass the validator either.
   */
  private void requireValid(List<Part> parts, MongoDatabase database) throws IOException {
    BsonDocument validator =
        table.listing.has("validator") ? table.listNow(database).strictValidator() : null;
    for (Part part : parts) {
      if (validator == null || !part.hasNewDocuments()) {
        continue;
      }
      RawBsonDocument invalid = part.documents.find(database, Filters.nor(validator));
      if (invalid != null) {
        throw table.refusal(
            "write",
            table.document(table.ids().of(invalid))
                + " fails the collection's validation. Nothing was written.");
      }
    }
  }

  @Override
  public long versionAfter(long version, int parts) {
    return version + 1;
  }

  @Override
  public boolean isLogged(WriteId write) throws IOException {
    Optional<Boolean> yielded =
        table.call("read", database -> new ChangeLog(database, table.uuid()).findYielded(write));
    if (yielded.orElse(false)) {
      IOException failure =
          table.refusal(
              "confirm a write to",
              "it was cut short and finished later. Meanwhile another program changed fields that"
                  + " it was to change, and those keep that program's values.");
      throw new UnfinishedCommitException(String.valueOf(failure.getMessage()), failure);
    }
    return yielded.isPresent();
  }

  @Override
  public boolean mustCheck(CommitIntent intent, boolean overtaken) throws IOException {
    List<Part> parts = intent.parts(Part::decode);
    return overtaken
        || intent.write().hasRead()
        || table.listing.has("validator")
        || Part.anyOnServer(parts)
        || table.call("write", database -> gainedIdKinds(parts, database));
  }

  @Override
  public Optional<String> check(CommitState state, CommitIntent intent) throws IOException {
    List<Part> parts = intent.parts(Part::decode);
    return table.call(
        "write",
        database -> {
          requireStaged(parts, database);
          requireValid(parts, database);
          if (gainedIdKinds(parts, database)) {
            return Optional.of("the types of its ids");
          }
          return intent.write().hasRead()
              ? findConflict(parts, intent.write().baseVersion(), state, database)
              : Optional.empty();
        });
  }

  private Optional<String> findConflict(
      List<Part> parts, long base, CommitState state, MongoDatabase database) throws IOException {
    Ids ids = table.ids();
    NavigableSet<byte[]> changed = new TreeSet<>(IdRange::compare);
    IdSet own = IdSet.anyOf(parts.stream().map(part -> part.ids));
    IdSet shared = new ChangeLog(database, table.uuid()).writtenAmong(own, base, state.version());
    for (Part part : parts) {
      if (!shared.ranges().isEmpty()) {
        part.documents.forEachIdBatch(
            database,
            batch ->
                batch.stream()
                    .map(ids::of)
                    .filter(id -> shared.hasAny(id, id))
                    .limit(1)
                    .forEach(changed::add));
      }
      if (part.isConditional() && changed.isEmpty()) {
        findChanged(part, database, changed);
      }
    }
    return changed.stream().findFirst().map(id -> "the " + table.document(id));
  }

  /** Other programs write no commit log, so this compares the stored documents themselves. */
  private void findChanged(Part part, MongoDatabase database, Set<byte[]> changed)
      throws IOException {
    Ids ids = table.ids();
    IOConsumer<List<RawBsonDocument>> compare =
        slice -> {
          Map<byte[], RawBsonDocument> stored =
              Slices.load(table.in(database).find(), Ids.valuesIn(slice), ids);
          Change.allOf(part, slice, Change.Rule.STRICT, database, ids).stream()
              .filter(change -> change.outcomeFor(stored.get(change.key)).clashed)
              .limit(1)
              .forEach(change -> changed.add(change.key));
        };
    part.documents.forEachSlice(database, ids, 0, compare);
  }

  @Override
  public void apply(CommitIntent intent, CommitLease lease) throws IOException {
    if (table.call("write", database -> new Publication(table, database, intent, lease).run())) {
      tidied = intent;
    }
  }

  @Override
  public byte[] storeDataAfter(CommitState state, CommitIntent intent) {
    return state.storeData();
  }

  @Override
  public void tidy(CommitIntent intent) throws IOException {
    if (!intent.equals(tidied)) {
      table.call("write", database -> new Staging(database, table.uuid()).drop(intent.write()));
    }
  }
}
