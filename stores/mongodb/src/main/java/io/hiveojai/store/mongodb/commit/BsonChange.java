package io.hiveojai.store.mongodb.commit;

import static io.hiveojai.store.mongodb.bson.BsonDocuments.rawOf;
import static io.hiveojai.store.mongodb.bson.BsonDocuments.treeOf;

import com.mongodb.client.MongoDatabase;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.mongodb.bson.BsonDocuments;
import io.hiveojai.store.mongodb.id.BsonIds;
import io.hiveojai.store.mongodb.staging.MongoPart;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * What a commit, or its undo, does to one document. A null document is an absent one. Immutable.
 */
final class BsonChange {
  /** What happens if another program has changed the document since {@link #before}. */
  enum Rule {
    /** The document is replaced or deleted, whatever it holds. */
    REPLACE,

    /** The commit fails if a field that was read or is to change differs. Other changes stay. */
    STRICT,

    /** Each field that differs keeps the other program's value, and the rest is changed. */
    YIELD,

    /** The document is left alone if a field that is to change differs. */
    ALL_OR_NOTHING,

    /** The document is left alone in any case, as a later part writes it. */
    SKIP
  }

  final BsonValue id;

  /** The id as text or bytes, from {@link BsonIds#of}. */
  final byte[] key;

  final @Nullable RawBsonDocument before;
  final @Nullable RawBsonDocument after;
  final Rule rule;

  /** The fields that the change depends on. */
  final Projection read;

  BsonChange(
      BsonValue id,
      byte[] key,
      @Nullable RawBsonDocument before,
      @Nullable RawBsonDocument after,
      Rule rule,
      Projection read) {
    this.id = id;
    this.key = key;
    this.before = before;
    this.after = after;
    this.rule = rule;
    this.read = read;
  }

  /** Returns the changes for a slice of a part's staged documents. */
  static List<BsonChange> allOf(
      MongoPart part,
      List<RawBsonDocument> staged,
      Rule rule,
      MongoDatabase database,
      BsonIds ids) {
    Map<byte[], RawBsonDocument> originals =
        part.hasNewDocuments() && rule != Rule.REPLACE
            ? part.originals.lookUp(database, ids, BsonIds.valuesIn(staged), null)
            : Collections.emptyMap();
    Projection read = part.isConditional() ? Projection.of(part.dependencies) : Projection.ALL;
    List<BsonChange> changes = new ArrayList<>();
    for (RawBsonDocument document : staged) {
      byte[] key = ids.of(document);
      changes.add(
          new BsonChange(
              BsonIds.valueIn(document),
              key,
              part.hasNewDocuments() ? originals.get(key) : document,
              part.kind == MongoPart.Kind.DELETIONS ? null : document,
              rule,
              read));
    }
    return changes;
  }

  /** Gives another rule to each of the changes whose id one of the parts writes too. */
  static void overrideWhereWritten(
      List<BsonChange> changes,
      List<MongoPart> parts,
      Rule rule,
      MongoDatabase database,
      BsonIds ids) {
    for (MongoPart part : parts) {
      List<BsonValue> candidates =
          changes.stream()
              .filter(change -> part.ids.hasAny(change.key, change.key))
              .map(change -> change.id)
              .collect(Collectors.toList());
      if (!candidates.isEmpty()) {
        Map<byte[], ?> shared = part.documents.lookUp(database, ids, candidates, BsonIds.ID_ONLY);
        changes.replaceAll(
            change -> shared.containsKey(change.key) ? change.withRule(rule) : change);
      }
    }
  }

  BsonChange withRule(Rule other) {
    return new BsonChange(id, key, before, after, other, read);
  }

  /** The change that leads from {@link #after} to the given document. */
  BsonChange backTo(@Nullable RawBsonDocument original, Rule other) {
    return new BsonChange(id, key, after, original, other, Projection.ALL);
  }

  /** Works out what to store in place of the document as it is now. */
  Outcome outcomeFor(@Nullable RawBsonDocument current) {
    if (rule == Rule.SKIP) {
      return new Outcome(current, false);
    }
    if (rule == Rule.REPLACE
        || BsonDocuments.same(before, current)
        || (current == null && after == null)) {
      return new Outcome(after, false);
    }
    if (before == null || current == null) {
      return new Outcome(current, true);
    }
    BsonDocument then = treeOf(before);
    BsonDocument now = treeOf(current);
    if ((rule == Rule.STRICT || after == null) && !ThreeWayMerge.agree(then, now, read)) {
      return new Outcome(current, true);
    }
    if (after == null) {
      return new Outcome(null, false);
    }
    ThreeWayMerge merge = new ThreeWayMerge();
    BsonDocument merged = merge.documents(then, treeOf(after), now, read);
    return new Outcome(
        merge.clashed() && rule != Rule.YIELD ? current : rawOf(merged), merge.clashed());
  }

  /** The document to store, and whether another program's write stood in the way. */
  static final class Outcome {
    final @Nullable RawBsonDocument target;
    final boolean clashed;

    private Outcome(@Nullable RawBsonDocument target, boolean clashed) {
      this.target = target;
      this.clashed = clashed;
    }
  }
}
