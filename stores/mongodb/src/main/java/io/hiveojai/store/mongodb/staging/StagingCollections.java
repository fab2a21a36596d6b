package io.hiveojai.store.mongodb.staging;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import io.hiveojai.store.mongodb.catalog.MongoCatalog;
import io.hiveojai.store.mongodb.catalog.MongoCommitLog;
import io.hiveojai.store.write.WriteId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.bson.types.ObjectId;

/**
 * Names, lists and drops a table's staging collections. A name holds the table's UUID, the write's
 * UUID, and mostly an ObjectId, which tells its age.
 */
public final class StagingCollections {
  private final MongoDatabase database;
  private final String prefix;

  public StagingCollections(MongoDatabase database, UUID table) {
    this.database = database;
    prefix = prefixOf(table);
  }

  static String newName(UUID table, WriteId write) {
    return prefixOf(table) + write.uuid() + "." + new ObjectId();
  }

  /** The commit's scratch collection, whose name a process that takes over can work out. */
  public static String fixedName(UUID table, WriteId write) {
    return prefixOf(table) + write.uuid() + ".commit";
  }

  static boolean isOf(UUID table, String name) {
    return name.startsWith(prefixOf(table));
  }

  private static String prefixOf(UUID table) {
    return MongoCatalog.OWN_PREFIX + "stage." + table + ".";
  }

  public List<String> list() {
    return database
        .listCollectionNames()
        .filter(Filters.regex("name", "^" + Pattern.quote(prefix)))
        .into(new ArrayList<>());
  }

  /** Drops the write's collections, and old ones: Hive does not report every failed write. */
  public int drop(WriteId write) {
    long oldest = Instant.now().minus(MongoCommitLog.RETENTION).getEpochSecond();
    return drop(
        name -> {
          String last = name.substring(name.lastIndexOf('.') + 1);
          return name.startsWith(prefix + write.uuid())
              || (ObjectId.isValid(last) && new ObjectId(last).getTimestamp() < oldest);
        });
  }

  private int drop(Predicate<String> which) {
    List<String> names = list().stream().filter(which).collect(Collectors.toList());
    names.forEach(name -> database.getCollection(name).drop());
    return names.size();
  }

  public int dropAll() {
    return drop(name -> true);
  }
}
