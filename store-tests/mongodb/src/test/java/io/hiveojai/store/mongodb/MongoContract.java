package io.hiveojai.store.mongodb;

import static io.hiveojai.document.Trees.map;

import com.mongodb.client.MongoDatabase;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.Documents;
import io.hiveojai.store.IndexContract;
import io.hiveojai.store.ServerContract;
import io.hiveojai.store.provider.Stores;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;

/** Runs the contract of every server store, each test in a new MongoDB database. */
abstract class MongoContract extends ServerContract implements IndexContract {
  private final Server server;
  private MongoDatabase database;

  MongoContract(Server server) {
    this.server = server;
  }

  @Override
  protected DocumentStore newEmptyStore() throws IOException {
    database = server.newDatabase();
    return Stores.open(server.uriOf(database), conf);
  }

  @Override
  public DocumentStore store() {
    return store;
  }

  @Override
  protected int seeds() {
    return 5;
  }

  @Override
  protected List<StagedPart> compact(Documents table, WriteId write, long splitBytes) {
    return List.of();
  }

  @Override
  protected Map<String, Object> storable(Map<String, Object> document) {
    Map<String, Object> kept = new LinkedHashMap<>();
    document.forEach((key, value) -> kept.put(key.replace("\0", ""), inBsonTypes(value)));
    return kept;
  }

  @SuppressWarnings("unchecked")
  private Object inBsonTypes(Object value) {
    if (value instanceof Map<?, ?> map) {
      return storable((Map<String, Object>) map);
    } else if (value instanceof List<?> list) {
      return list.stream().map(this::inBsonTypes).toList();
    } else if (value instanceof Byte || value instanceof Short) {
      return ((Number) value).intValue();
    } else if (value instanceof Float number) {
      return number.doubleValue();
    } else if (value instanceof BigDecimal number) {
      return number.round(MathContext.DECIMAL128);
    } else if (value instanceof Instant time) {
      return time.truncatedTo(ChronoUnit.MILLIS);
    }
    return value instanceof Temporal || value instanceof Duration ? value.toString() : value;
  }

  @Override
  protected void failFrom(int call) throws IOException {
    setFailPoint(new Document("skip", call - 1));
  }

  @Override
  @AfterEach
  protected void heal() throws IOException {
    setFailPoint("off");
  }

  private void setFailPoint(Object mode) throws IOException {
    Document failure =
        Document.parse(
            "{appName: 'hive-ojai', errorCode: 11601, failCommands: ['update', 'delete',"
                + " 'aggregate', 'drop']}");
    server
        .client()
        .getDatabase("admin")
        .runCommand(
            new Document("configureFailPoint", "failCommand")
                .append("mode", mode)
                .append("data", failure));
  }

  @Override
  protected long staged() {
    return database.listCollectionNames().into(new ArrayList<>()).stream()
        .filter(name -> name.startsWith("hive_ojai.stage."))
        .count();
  }

  @Override
  protected String uriAt(int port) {
    return "mongodb://127.0.0.1:" + port + "/db";
  }
}
