package io.hiveojai.store.mongodb;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoCursor;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import io.hiveojai.document.FieldNames;
import io.hiveojai.store.mongodb.bson.BsonDocuments;
import io.hiveojai.store.mongodb.catalog.CollectionTable;
import io.hiveojai.store.mongodb.catalog.MongoCatalog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;

/**
 * The server's indexes on one collection. Ours are known by the start of their names. Another
 * program's index counts for a path if it serves our queries, and is never dropped.
 */
final class MongoIndexes {
  private static final int SAMPLED_DOCUMENTS = 100;

  private final CollectionTable table;
  private final MongoCatalog.Listing listing;
  private final MongoCollection<RawBsonDocument> collection;
  private final List<BsonDocument> existing = new ArrayList<>();

  /** Fails if the table has been dropped. Creating an index would bring its collection back. */
  MongoIndexes(CollectionTable table, MongoDatabase database) throws IOException {
    this.table = table;
    listing = table.listNow(database);
    collection = table.in(database);
    if (!listing.isView()) {
      collection.listIndexes(BsonDocument.class).into(existing);
    }
  }

  /**
   * Fails, with the error that {@code refusal} makes of the reason, if a query cannot name a path.
   */
  static void requireQueryable(List<List<String>> paths, Function<String, IOException> refusal)
      throws IOException {
    for (List<String> path : paths) {
      if (!isQueryable(path)) {
        throw refusal.apply(
            String.format(
                "MongoDB cannot index %s, because one of its keys is empty, is a number, or holds a"
                    + " dot or a $. Leave it out of 'ojai.indexes'.",
                FieldNames.spell(path)));
      }
    }
  }

  /** The paths on which an index serves our queries. */
  List<List<String>> paths() {
    return existing.stream()
        .filter(this::servesQueries)
        .map(MongoIndexes::pathOf)
        .filter(path -> isQueryable(path) && !path.get(0).equals(FieldNames.ID))
        .distinct()
        .collect(Collectors.toList());
  }

  /** Waits until the server has built the new indexes. If that fails, nothing has changed. */
  void replace(List<List<String>> wanted) throws IOException {
    Set<List<String>> missing = new LinkedHashSet<>(wanted);
    paths().forEach(missing::remove);
    if (!missing.isEmpty()) {
      create(new ArrayList<>(missing));
    }
    for (BsonDocument index : existing) {
      String name = index.getString("name").getValue();
      if (name.equals(nameOf(pathOf(index))) && !wanted.contains(pathOf(index))) {
        collection.dropIndex(name);
      }
    }
  }

  private void create(List<List<String>> paths) throws IOException {
    if (!listing.isPlain()) {
      throw table.refusal(
          "index", "a view, a time series or a capped collection can only be read.");
    }
    requireQueryable(paths, reason -> table.refusal("index", reason));
    List<IndexModel> indexes = new ArrayList<>();
    for (List<String> path : paths) {
      requireStoredSpelling(path);
      indexes.add(
          new IndexModel(
              Indexes.ascending(String.join(".", path)), new IndexOptions().name(nameOf(path))));
    }
    collection.createIndexes(indexes);
  }

  /**
   * Hive finds a key in any letter case, but an index holds only one spelling. So this fails if the
   * first documents have the field only in another spelling, as the index would then be of no use.
   */
  private void requireStoredSpelling(List<String> path) throws IOException {
    Set<List<String>> spellings = new LinkedHashSet<>();
    try (MongoCursor<RawBsonDocument> first = collection.find().limit(SAMPLED_DOCUMENTS).cursor()) {
      while (!spellings.contains(path) && first.hasNext()) {
        spellingIn(first.next(), path).ifPresent(spellings::add);
      }
    }
    if (!spellings.isEmpty() && !spellings.contains(path)) {
      throw table.refusal(
          "index",
          String.format(
              "its documents spell %s as %s, and an index holds only one spelling. Use theirs. If a"
                  + " column or a struct member shows the field, give it that spelling with"
                  + " 'mapping.<name>'.",
              FieldNames.spell(path), FieldNames.spell(spellings.iterator().next())));
    }
  }

  /** The document's own keys for the path, if it has a value there in any letter case. */
  private static Optional<List<String>> spellingIn(BsonDocument document, List<String> path) {
    List<String> keys = new ArrayList<>();
    BsonValue value = document;
    for (String step : path) {
      Map<String, BsonValue> fields =
          value.isDocument() ? value.asDocument() : Collections.emptyMap();
      Optional<String> key =
          fields.containsKey(step)
              ? Optional.of(step)
              : fields.keySet().stream()
                  .filter(other -> FieldNames.fold(other).equals(FieldNames.fold(step)))
                  .findFirst();
      if (!key.isPresent()) {
        return Optional.empty();
      }
      keys.add(key.get());
      value = Objects.requireNonNull(fields.get(key.get()));
    }
    return Optional.of(keys);
  }

  /**
   * Our queries also ask for absent fields and for whole types, in the collection's collation. So
   * they need an ordered index that holds every document.
   */
  private boolean servesQueries(BsonDocument index) {
    return index.getDocument("key").values().stream().allMatch(BsonValue::isNumber)
        && !isOn(index, "sparse")
        && !isOn(index, "hidden")
        && !index.containsKey("partialFilterExpression")
        && Objects.equals(index.get("collation"), listing.collation());
  }

  /** Old drivers stored a flag as a number. */
  private static boolean isOn(BsonDocument index, String flag) {
    return index.isNumber(flag)
        ? index.getNumber(flag).doubleValue() != 0
        : index.isBoolean(flag) && index.getBoolean(flag).getValue();
  }

  private static boolean isQueryable(List<String> path) {
    return path.stream().allMatch(BsonDocuments::isPlainKey);
  }

  /** The path of the index's first field. */
  private static List<String> pathOf(BsonDocument index) {
    return Arrays.asList(index.getDocument("key").getFirstKey().split("\\.", -1));
  }

  private static String nameOf(List<String> path) {
    return MongoCatalog.OWN_PREFIX + String.join(".", path);
  }
}
