package io.hiveojai.store.mongodb.staging;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.mongodb.catalog.CollectionTable;
import io.hiveojai.store.write.Editor;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * The documents as a statement's scans read them, kept in a staged collection. An INSERT that
 * selects from its own table gives its writers no old values, so they take them from here.
 */
public final class ScanLog {
  /** The editor for deletions that depend only on what the scans read. */
  public static final Editor NO_CHECK =
      new Editor() {
        @Override
        public ByteBuilder edit(byte[] id, @Nullable ByteBuilder stored, ByteBuilder given) {
          return given;
        }

        @Override
        public List<List<String>> dependencies() {
          return Collections.emptyList();
        }
      };

  /** Followed by a table's UUID, this is the setting that names the log's two collections. */
  private static final String SETTING = "hiveojai.scan.log.";

  private static final String PATH = "path";

  private final CollectionTable table;
  private final String documents;
  private final String paths;

  private ScanLog(CollectionTable table, String documents, String paths) {
    this.table = table;
    this.documents = documents;
    this.paths = paths;
  }

  public static void start(UUID table, WriteId write, Configuration statement) {
    // Hive calls this for each sink of a statement, and they must share one log.
    if (!statement.get(SETTING + table, "").contains(write.uuid().toString())) {
      statement.setStrings(
          SETTING + table,
          StagingCollections.newName(table, write),
          StagingCollections.newName(table, write));
    }
  }

  /** Null unless the running statement keeps a log of the table. */
  public static @Nullable ScanLog of(CollectionTable table) throws IOException {
    String[] names = table.connector.conf.getStrings(SETTING + table.uuid());
    if (names == null) {
      return null;
    }
    if (names.length != 2
        || !Stream.of(names).allMatch(name -> StagingCollections.isOf(table.uuid(), name))) {
      throw table.refusal(
          "use", "the setting " + SETTING + table.uuid() + " is not the handler's. Unset it.");
    }
    return new ScanLog(table, names[0], names[1]);
  }

  /** Records the paths that a scan reads. Call it before the scan returns any document. */
  public void addProjection(Projection read) throws IOException {
    List<BsonDocument> entries = new ArrayList<>();
    for (List<String> path : read.paths()) {
      BsonArray keys =
          new BsonArray(path.stream().map(BsonString::new).collect(Collectors.toList()));
      entries.add(new BsonDocument(PATH, keys));
    }
    table.call(
        "write", database -> database.getCollection(paths, BsonDocument.class).insertMany(entries));
  }

  /** Keeps the earliest version of each document. Call it before the scan returns them. */
  public void add(List<RawBsonDocument> batch) throws IOException {
    table.call(
        "write", database -> StagedDocumentsWriter.insertAbsent(documentsIn(database), batch));
  }

  MongoCollection<RawBsonDocument> documentsIn(MongoDatabase database) {
    return database.getCollection(documents, RawBsonDocument.class);
  }

  /** The paths that any scan so far has read. */
  public Set<List<String>> pathsIn(MongoDatabase database) {
    Set<List<String>> all = new LinkedHashSet<>();
    for (BsonDocument entry :
        database.getCollection(paths, BsonDocument.class).find().into(new ArrayList<>())) {
      all.add(
          entry.getArray(PATH).stream()
              .map(key -> key.asString().getValue())
              .collect(Collectors.toList()));
    }
    return all;
  }
}
