package io.hiveojai.store.mongodb;

import com.mongodb.MongoException;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Aggregates;
import io.hiveojai.store.IdSet;
import io.hiveojai.store.server.Hold;
import io.hiveojai.store.server.Intent;
import io.hiveojai.store.server.Publisher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;

/** Carries out one commit. If the server refuses a document, it leaves the collection as it was. */
final class Publication {
  /** The steps after 0, at which nothing has been changed. */
  private static final int APPLYING = 1;

  private static final int APPLYING_WITH_UNDO = 2;
  private static final int UNDOING = 3;
  private static final int APPLIED = 4;

  private final MongoTable table;
  private final MongoDatabase database;
  private final Intent intent;
  private final List<Part> parts;
  private final Hold hold;
  private final String scratch;
  private final Undo undo;

  Publication(MongoTable table, MongoDatabase database, Intent intent, Hold hold)
      throws IOException {
    this.table = table;
    this.database = database;
    this.intent = intent;
    this.hold = hold;
    parts = intent.parts(Part::decode);
    scratch = Staging.fixedName(table.uuid(), intent.write());
    undo = new Undo(table, database, scratch, parts, hold);
  }

  void run() throws IOException {
    if (hold.step() == UNDOING) {
      throw undo(new MongoException("MongoDB refused one of its documents"));
    }
    if (hold.step() != APPLIED && intent.overwrites()) {
      overwrite();
    } else if (hold.step() != APPLIED) {
      upsert();
    }
    if (hold.step() > APPLYING || intent.overwrites() || Part.anyOnServer(parts)) {
      // The server goes on with the merge of a client that died, until its source is dropped.
      hold.reach(APPLIED);
      new Staging(database, table.uuid()).drop(intent.write());
    }
    if (intent.overwrites()) {
      table.catalog(database).endReplacing(table.uuid());
    }
    new ChangeLog(database, table.uuid())
        .add(intent, IdSet.anyOf(parts.stream().map(part -> part.ids)));
  }

  private void upsert() throws IOException {
    // The server takes or refuses a single document whole.
    boolean single = parts.size() == 1 && parts.get(0).documents.documents.size() == 1;
    boolean untouched = hold.step() == 0;
    try {
      if (untouched && !single && mayRefuse()) {
        undo.save();
        hold.reach(APPLYING_WITH_UNDO);
      } else if (untouched && !single) {
        hold.reach(APPLYING);
      }
      for (Part part : parts) {
        new Merging(database, table.name, hold).apply(part);
        untouched = false;
      }
    } catch (MongoException e) {
      if (Failures.isRefusal(e)
          && (hold.step() == 0 || (untouched && e.getCode() == Failures.UNAUTHORIZED))) {
        throw refusal(e);
      }
      if (Failures.isRefusal(e) && hold.step() == APPLYING_WITH_UNDO) {
        throw undo(e);
      }
      throw e;
    }
  }

  /** An index can refuse a value that is not unique, or that it cannot hold. */
  private boolean mayRefuse() throws IOException {
    Catalog.Listing now = table.listNow(database);
    return now.has("validator")
        || now.has("collation")
        || table.in(database).listIndexes().into(new ArrayList<>()).size() > 1;
  }

  private IOException undo(MongoException cause) throws IOException {
    hold.reach(UNDOING);
    undo.run();
    return refusal(cause);
  }

  /**
   * MongoDB builds the new collection aside, with the old one's indexes, and swaps it in at once.
   */
  private void overwrite() throws IOException {
    if (table.listNow(database).isReplaced()) {
      return;
    }
    String first =
        parts.isEmpty() || parts.get(0).kind == Part.Kind.DELETIONS
            ? null
            : parts.get(0).documents.collection;
    String name = first == null ? scratch : first;
    Catalog all = new Catalog(database, name);
    if (first == null && all.find() == null) {
      database.createCollection(scratch);
    }
    for (Part part : parts.subList(first == null ? 0 : 1, parts.size())) {
      new Merging(database, name, hold).apply(part);
    }
    Catalog.Listing source = all.find();
    if (source == null) {
      throw refusal(new MongoException("a collection with its staged documents is gone"));
    }
    table.catalog(database).beginReplacing(table.uuid());
    hold.reach(APPLYING);
    try {
      // Without the UUID, a source that has been dropped would count as empty.
      database.runCommand(
          new BsonDocument("aggregate", new BsonString(name))
              .append("collectionUUID", source.actual())
              .append(
                  "pipeline",
                  new BsonArray(
                      Collections.singletonList(Aggregates.out(table.name).toBsonDocument())))
              .append("cursor", new BsonDocument())
              .append("writeConcern", database.getWriteConcern().asDocument()));
    } catch (MongoException e) {
      if (Failures.isRefusal(e)) {
        hold.confirm();
        table.catalog(database).endReplacing(table.uuid());
        throw refusal(e);
      }
      throw e;
    }
  }

  private IOException refusal(MongoException cause) {
    return new Publisher.Refused(
        String.valueOf(
            table
                .refusal("write", Failures.reason(cause) + ". Nothing was written.")
                .getMessage()));
  }
}
