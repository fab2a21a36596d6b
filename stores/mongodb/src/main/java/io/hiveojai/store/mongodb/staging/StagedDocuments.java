package io.hiveojai.store.mongodb.staging;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Sorts;
import io.hiveojai.document.FieldNames;
import io.hiveojai.function.IOConsumer;
import io.hiveojai.function.IOFunction;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.io.Wire;
import io.hiveojai.store.mongodb.bson.BsonDocuments;
import io.hiveojai.store.mongodb.id.BsonIds;
import java.io.Closeable;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * Staged BSON documents. A few travel inline in the commit intent, and many lie in a staging
 * collection of their own.
 */
public final class StagedDocuments {
  private static final int DOCUMENTS_AT_ONCE = 1000;
  private static final int BYTES_AT_ONCE = 4 << 20;
  private static final Bson DESCENDING = Sorts.descending(FieldNames.ID);

  /** Empty if there is a collection. Of two documents with one id, the later counts. */
  public final List<RawBsonDocument> inline;

  public final @Nullable String collection;

  private @Nullable NavigableMap<byte[], RawBsonDocument> index;

  StagedDocuments(List<RawBsonDocument> inline, @Nullable String collection) {
    this.inline = Collections.unmodifiableList(inline);
    this.collection = collection;
  }

  /** Gives the documents in batches, with at least their ids. */
  public void forEachIdBatch(MongoDatabase database, IOConsumer<List<RawBsonDocument>> receiver)
      throws IOException {
    inBatches(
        collection == null ? inline : in(database).find().projection(BsonIds.ID_ONLY), receiver);
  }

  /**
   * Gives each id's document, in an order that is the same in every process. If {@link
   * AdaptiveSlices#load} finds a slice too large, the receiver gets its documents again in smaller
   * ones.
   */
  public void forEachSlice(
      MongoDatabase database, BsonIds ids, long skipped, IOConsumer<List<RawBsonDocument>> receiver)
      throws IOException {
    inSlices(sorted(database, ids, Sorts.ascending(FieldNames.ID), skipped), receiver);
  }

  /** Gives the first {@code count} documents of {@link #forEachSlice}, in reverse order. */
  public void forEachSliceBackwards(
      MongoDatabase database, BsonIds ids, long count, IOConsumer<List<RawBsonDocument>> receiver)
      throws IOException {
    long all = collection == null ? byId(ids).size() : in(database).countDocuments();
    inSlices(sorted(database, ids, DESCENDING, Math.max(0, all - count)), receiver);
  }

  private Iterable<RawBsonDocument> sorted(
      MongoDatabase database, BsonIds ids, Bson order, long skipped) {
    if (collection != null) {
      return in(database).find().sort(order).skip(Math.toIntExact(skipped));
    }
    NavigableMap<byte[], RawBsonDocument> all = byId(ids);
    return (order.equals(DESCENDING) ? all.descendingMap() : all)
        .values().stream().skip(skipped).collect(Collectors.toList());
  }

  private static void inSlices(
      Iterable<RawBsonDocument> documents, IOConsumer<List<RawBsonDocument>> receiver)
      throws IOException {
    IOFunction<List<RawBsonDocument>, Integer> whole =
        slice -> {
          receiver.accept(slice);
          return slice.size();
        };
    inBatches(documents, batch -> AdaptiveSlices.forEach(batch, whole));
  }

  private static void inBatches(
      Iterable<RawBsonDocument> documents, IOConsumer<List<RawBsonDocument>> receiver)
      throws IOException {
    Iterator<RawBsonDocument> all = documents.iterator();
    try (Closeable cursor = all instanceof Closeable ? (Closeable) all : null) {
      while (all.hasNext()) {
        List<RawBsonDocument> batch = new ArrayList<>();
        for (int bytes = 0;
            all.hasNext() && batch.size() < DOCUMENTS_AT_ONCE && bytes < BYTES_AT_ONCE; ) {
          batch.add(all.next());
          bytes += BsonDocuments.sizeOf(batch.get(batch.size() - 1));
        }
        receiver.accept(batch);
      }
    }
  }

  /** Returns by id those of the wanted documents that it has, and perhaps others. */
  public Map<byte[], RawBsonDocument> lookUp(
      MongoDatabase database, BsonIds ids, List<BsonValue> wanted, @Nullable Bson projection) {
    return collection == null
        ? byId(ids)
        : AdaptiveSlices.load(in(database).find().projection(projection), wanted, ids);
  }

  private NavigableMap<byte[], RawBsonDocument> byId(BsonIds ids) {
    if (index == null) {
      NavigableMap<byte[], RawBsonDocument> latest = new TreeMap<>(IdRange::compare);
      inline.forEach(document -> latest.put(ids.of(document), document));
      index = latest;
    }
    return index;
  }

  private MongoCollection<RawBsonDocument> in(MongoDatabase database) {
    return database.getCollection(Objects.requireNonNull(collection), RawBsonDocument.class);
  }

  /** Any document that matches; null if there is none. */
  public @Nullable RawBsonDocument find(MongoDatabase database, Bson query) {
    if (collection != null) {
      return in(database).find(query).first();
    }
    Bson given =
        new BsonDocument("$documents", new BsonDocument("$literal", new BsonArray(inline)));
    return database
        .aggregate(Arrays.asList(given, Aggregates.match(query)), RawBsonDocument.class)
        .first();
  }

  void write(DataOutput out) throws IOException {
    Wire.writeList(out, inline.stream().map(BsonDocuments::bytesOf).collect(Collectors.toList()));
    out.writeUTF(Objects.toString(collection, ""));
  }

  static StagedDocuments read(DataInput in) throws IOException {
    List<RawBsonDocument> documents =
        Wire.readList(in).stream().map(RawBsonDocument::new).collect(Collectors.toList());
    String collection = in.readUTF();
    return new StagedDocuments(documents, collection.isEmpty() ? null : collection);
  }
}
