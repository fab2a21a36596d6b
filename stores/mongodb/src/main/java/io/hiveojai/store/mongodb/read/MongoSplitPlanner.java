package io.hiveojai.store.mongodb.read;

import com.mongodb.ExplainVerbosity;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.CountOptions;
import com.mongodb.client.model.Sorts;
import io.hiveojai.document.FieldNames;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.mongodb.catalog.CollectionTable;
import io.hiveojai.store.mongodb.id.BsonIdKind;
import io.hiveojai.store.mongodb.id.BsonIds;
import io.hiveojai.store.read.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;

/**
 * Divides a scan into ranges of ids, by a sample of them. A range query matches only one {@link
 * BsonIdKind}, so each kind has ranges of its own.
 */
public final class MongoSplitPlanner {
  private static final int SURVEYED_DOCUMENTS = 100;
  private static final int MOST_KEYS = 500;
  private static final int SAMPLES_PER_SPLIT = 100;
  private static final int MOST_SAMPLES = 100_000;

  /** The most matches that we count through an index. More would delay the planning. */
  private static final int MOST_COUNTED = 100_000;

  /** A collection this small is read in id order, as in the other stores. That costs little. */
  private static final int SMALL_COLLECTION = 10_000;

  /**
   * A range of ids costs the server several times as much for each document as a scan in storage
   * order. So a scan of up to this many splits of the usual size is faster undivided.
   */
  private static final int FEW_SPLITS = 8;

  private static final long USUAL_SPLIT_BYTES = 128 << 20;

  private static final long GUESSED_BYTES = 256;

  private static final List<Bson> SURVEY =
      Arrays.asList(
          Aggregates.limit(SURVEYED_DOCUMENTS),
          BsonDocument.parse(
              "{$project: {size: {$bsonSize: '$$ROOT'}, keys: {$slice: [{$map: {input:"
                  + " {$objectToArray: '$$ROOT'}, in: '$$this.k'}}, "
                  + MOST_KEYS
                  + "]}}}"));

  private final CollectionTable table;
  private final MongoCollection<RawBsonDocument> collection;
  private final Filter filter;
  private final Set<String> keys = new LinkedHashSet<>();
  private final List<Split> splits = new ArrayList<>();
  private long documentBytes = GUESSED_BYTES;
  private boolean inIdOrder;

  public MongoSplitPlanner(
      CollectionTable table, MongoCollection<RawBsonDocument> collection, Filter filter) {
    this.table = table;
    this.collection = collection;
    this.filter = filter;
  }

  public List<Split> plan(long splitBytes) throws IOException {
    inIdOrder = splitBytes == Long.MAX_VALUE;
    if (filter.ids().isLookUp()) {
      add(ConditionQueries.ALL, filter.ids().ranges().size());
      return splits;
    }
    survey();
    Bson byId = IdRangeQueries.of(table, filter.ids());
    Bson query =
        ConditionQueries.allOf(byId, new ConditionQueries(table, keys).of(filter.condition()));
    long all = collection.estimatedDocumentCount();
    long rows = Math.max(1, rowsOf(query, all));
    inIdOrder |= all <= SMALL_COLLECTION;
    long count = 1 + rows * documentBytes / splitBytes;
    if (count <= (splitBytes < USUAL_SPLIT_BYTES ? 1 : FEW_SPLITS) || !table.listing.isPlain()) {
      add(query, rows);
      return splits;
    }
    int size = (int) Math.min(MOST_SAMPLES, count * SAMPLES_PER_SPLIT);
    List<Bson> sampling =
        Arrays.asList(
            Aggregates.sample(size),
            Aggregates.group("$_id"),
            Aggregates.sort(Sorts.ascending(FieldNames.ID)));
    List<BsonValue> sample =
        BsonIds.valuesIn(collection.aggregate(sampling).allowDiskUse(true).into(new ArrayList<>()));
    int step = (int) Math.max(1, (sample.size() + count - 1) / count);
    for (BsonIdKind kind : BsonIdKind.allIn(collection)) {
      List<BsonValue> own =
          sample.stream().filter(id -> BsonIdKind.of(id) == kind).collect(Collectors.toList());
      int ranges = kind == BsonIdKind.OTHER ? 1 : Math.max(1, (own.size() + step - 1) / step);
      for (int i = 0; i < ranges; i++) {
        BsonValue from = i == 0 ? null : own.get(i * own.size() / ranges);
        BsonValue until = i == ranges - 1 ? null : own.get((i + 1) * own.size() / ranges);
        add(
            ConditionQueries.allOf(IdRangeQueries.between(kind, from, until), query),
            1 + rows * own.size() / ranges / Math.max(1, sample.size()));
      }
    }
    return splits;
  }

  /** Learns the top-level keys and the average size from the first documents. */
  private void survey() {
    List<BsonDocument> first =
        collection.aggregate(SURVEY, BsonDocument.class).into(new ArrayList<>());
    first.stream()
        .flatMap(document -> document.getArray("keys").stream())
        .map(key -> key.asString().getValue())
        .distinct()
        .limit(MOST_KEYS)
        .forEach(keys::add);
    documentBytes =
        (long)
            first.stream()
                .mapToLong(document -> document.getNumber("size").longValue())
                .average()
                .orElse(GUESSED_BYTES);
  }

  /** Counts the matches if an index shows that they are few, so that Hive may start no job. */
  private long rowsOf(Bson query, long all) {
    if (query.equals(ConditionQueries.ALL) || !usesIndex(query)) {
      return all;
    }
    long found = collection.countDocuments(query, new CountOptions().limit(MOST_COUNTED));
    return found < MOST_COUNTED ? found : all;
  }

  private boolean usesIndex(Bson query) {
    BsonDocument plan =
        collection.find(query).explain(BsonDocument.class, ExplainVerbosity.QUERY_PLANNER);
    return plan.containsKey("queryPlanner")
        && !plan.getDocument("queryPlanner")
            .getDocument("winningPlan")
            .toJson()
            .contains("\"COLLSCAN\"");
  }

  private void add(Bson query, long rows) throws IOException {
    boolean latest =
        filter.ids().isLookUp()
            || table.connector.conf.getBoolean(DocumentTable.READ_LATEST, false);
    byte[] state = MongoSplit.encode(filter.ids(), query, keys, inIdOrder, latest);
    splits.add(new Split(state, rows * documentBytes, rows));
  }
}
