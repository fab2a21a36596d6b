package io.hiveojai.store.mongodb;

import com.mongodb.client.MongoCursor;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Projections;
import io.hiveojai.document.FieldNames;
import io.hiveojai.store.Wire;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.ByteBuf;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** Staged BSON documents: a few in memory, or many in a collection of their own. Immutable. */
final class Shelf {
  private static final int IDS_AT_ONCE = 10_000;
  private static final int BYTES_AT_ONCE = 4 << 20;

  /** Of two with one id, the later counts. */
  final List<RawBsonDocument> documents;

  final @Nullable String collection;

  Shelf(List<RawBsonDocument> documents, @Nullable String collection) {
    this.documents = documents;
    this.collection = collection;
  }

  interface Receiver {
    void accept(List<RawBsonDocument> batch) throws IOException;
  }

  static List<BsonValue> idsOf(List<RawBsonDocument> batch) {
    return batch.stream().map(document -> document.get(FieldNames.ID)).collect(Collectors.toList());
  }

  static byte[] bytesOf(RawBsonDocument document) {
    ByteBuf buffer = document.getByteBuffer();
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(bytes);
    return bytes;
  }

  /** Gives the documents in batches, with at least their ids and the named fields. */
  void forEachBatch(MongoDatabase database, Receiver receiver, String... fields)
      throws IOException {
    if (collection == null) {
      if (!documents.isEmpty()) {
        receiver.accept(documents);
      }
      return;
    }
    Bson wanted =
        Projections.fields(Projections.include(FieldNames.ID), Projections.include(fields));
    try (MongoCursor<RawBsonDocument> all =
        database
            .getCollection(collection, RawBsonDocument.class)
            .find()
            .projection(wanted)
            .batchSize(IDS_AT_ONCE)
            .cursor()) {
      while (all.hasNext()) {
        List<RawBsonDocument> batch = new ArrayList<>();
        for (int bytes = 0;
            all.hasNext() && batch.size() < IDS_AT_ONCE && bytes < BYTES_AT_ONCE; ) {
          batch.add(all.next());
          bytes += batch.get(batch.size() - 1).getByteBuffer().remaining();
        }
        receiver.accept(batch);
      }
    }
  }

  /** Any document that matches; null if there is none. */
  @Nullable RawBsonDocument find(MongoDatabase database, Bson query) {
    if (collection != null) {
      return database.getCollection(collection, RawBsonDocument.class).find(query).first();
    }
    Bson given =
        new BsonDocument("$documents", new BsonDocument("$literal", new BsonArray(documents)));
    return database
        .aggregate(Arrays.asList(given, Aggregates.match(query)), RawBsonDocument.class)
        .first();
  }

  void write(DataOutput out) throws IOException {
    Wire.writeList(out, documents.stream().map(Shelf::bytesOf).collect(Collectors.toList()));
    out.writeUTF(Objects.toString(collection, ""));
  }

  static Shelf read(DataInput in) throws IOException {
    List<RawBsonDocument> documents =
        Wire.readList(in).stream().map(RawBsonDocument::new).collect(Collectors.toList());
    String collection = in.readUTF();
    return new Shelf(documents, collection.isEmpty() ? null : collection);
  }
}
