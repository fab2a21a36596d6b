package io.hiveojai.store.mongodb.commit;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import io.hiveojai.function.IOConsumer;
import io.hiveojai.store.commit.UnfinishedCommitException;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.mongodb.catalog.CollectionTable;
import io.hiveojai.store.mongodb.catalog.MongoCommitLog;
import io.hiveojai.store.mongodb.id.BsonIdKind;
import io.hiveojai.store.mongodb.id.BsonIds;
import io.hiveojai.store.mongodb.staging.AdaptiveSlices;
import io.hiveojai.store.mongodb.staging.MongoPart;
import io.hiveojai.store.mongodb.staging.StagedDocuments;
import io.hiveojai.store.mongodb.staging.StagedDocumentsWriter;
import io.hiveojai.store.mongodb.staging.StagingCollections;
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
 * leaves the writes to {@link MongoCommit}.
 */
public final class MongoCommitPublisher implements CommitPublisher {
  /** The intent must fit in one document, so parts beyond this size move to collections. */
  private static final long LARGEST_INTENT = 8 << 20;

  private final CollectionTable table;

  /** The last commit whose staged collections {@link #apply} has dropped. */
  private @Nullable CommitIntent tidied;

  public MongoCommitPublisher(CollectionTable table) {
    this.table = table;
  }

  @Override
  public List<byte[]> prepare(WriteId write, List<StagedPart> staged) throws IOException {
    List<byte[]> states = new ArrayList<>();
    long bytes = 0;
    for (StagedPart next : staged) {
      MongoPart part = MongoPart.decode(next.state());
      bytes += next.state().length;
      if (part.documents.collection != null || !part.documents.inline.isEmpty()) {
        states.add(bytes > LARGEST_INTENT ? onServer(part, write).encode() : next.state());
      }
    }
    return states;
  }

  private MongoPart onServer(MongoPart part, WriteId write) throws IOException {
    return new MongoPart(
        part.kind,
        part.basis,
        onServer(part.documents, write),
        onServer(part.originals, write),
        part.dependencies,
        part.ids.hull(),
        part.idKinds);
  }

  private StagedDocuments onServer(StagedDocuments staged, WriteId write) throws IOException {
    if (staged.collection != null) {
      return staged;
    }
    try (StagedDocumentsWriter writer = new StagedDocumentsWriter(table, write)) {
      for (RawBsonDocument document : staged.inline) {
        writer.add(document);
      }
      return writer.finishOnServer();
    }
  }

  private void requireStaged(List<MongoPart> parts, MongoDatabase database) throws IOException {
    List<String> needed =
        parts.stream().flatMap(MongoPart::collections).collect(Collectors.toList());
    if (!needed.isEmpty()
        && !new HashSet<>(new StagingCollections(database, table.uuid()).list())
            .containsAll(needed)) {
      throw table.refusal("write", "a collection with its staged documents is gone.");
    }
  }

  /**
   * Whether the collection has gained a kind of id since a part was staged. The writer chose the
   * BSON types of new ids by the kinds that it saw, so it might now duplicate a stored id.
   */
  private boolean gainedIdKinds(List<MongoPart> parts, MongoDatabase database) {
    EnumSet<BsonIdKind> now = BsonIdKind.allIn(table.in(database));
    BsonIdKind plain = BsonIdKind.of(table.idType());
    for (MongoPart part : parts) {
      EnumSet<BsonIdKind> gained = EnumSet.copyOf(now);
      gained.removeAll(part.idKinds);
      // If the writer saw no kinds but the plain one and ObjectIds, seeing plain ids would not have
      // changed the types that it chose.
      if (EnumSet.of(plain, BsonIdKind.OBJECT_ID).containsAll(part.idKinds)) {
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
  private void requireValid(List<MongoPart> parts, MongoDatabase database) throws IOException {
    BsonDocument validator =
        table.listing.has("validator") ? table.listNow(database).strictValidator() : null;
    for (MongoPart part : parts) {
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
        table.call(
            "read", database -> new MongoCommitLog(database, table.uuid()).findYielded(write));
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
    List<MongoPart> parts = intent.parts(MongoPart::decode);
    return overtaken
        || intent.write().hasRead()
        || table.listing.has("validator")
        || MongoPart.anyOnServer(parts)
        || table.call("write", database -> gainedIdKinds(parts, database));
  }

  @Override
  public Optional<String> check(CommitState state, CommitIntent intent) throws IOException {
    List<MongoPart> parts = intent.parts(MongoPart::decode);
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
      List<MongoPart> parts, long base, CommitState state, MongoDatabase database)
      throws IOException {
    BsonIds ids = table.ids();
    NavigableSet<byte[]> changed = new TreeSet<>(IdRange::compare);
    IdSet own = IdSet.anyOf(parts.stream().map(part -> part.ids));
    IdSet shared =
        new MongoCommitLog(database, table.uuid()).writtenAmong(own, base, state.version());
    for (MongoPart part : parts) {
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
  private void findChanged(MongoPart part, MongoDatabase database, Set<byte[]> changed)
      throws IOException {
    BsonIds ids = table.ids();
    IOConsumer<List<RawBsonDocument>> compare =
        slice -> {
          Map<byte[], RawBsonDocument> stored =
              AdaptiveSlices.load(table.in(database).find(), BsonIds.valuesIn(slice), ids);
          BsonChange.allOf(part, slice, BsonChange.Rule.STRICT, database, ids).stream()
              .filter(change -> change.outcomeFor(stored.get(change.key)).clashed)
              .limit(1)
              .forEach(change -> changed.add(change.key));
        };
    part.documents.forEachSlice(database, ids, 0, compare);
  }

  @Override
  public void apply(CommitIntent intent, CommitLease lease) throws IOException {
    if (table.call("write", database -> new MongoCommit(table, database, intent, lease).run())) {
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
      table.call(
          "write", database -> new StagingCollections(database, table.uuid()).drop(intent.write()));
    }
  }
}
