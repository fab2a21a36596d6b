package io.hiveojai.store.mongodb;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.provider.Stores;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.bson.BsonDocument;
import org.junit.jupiter.api.BeforeEach;

/** The base of a test on the collection orders, which the plain driver fills. */
abstract class OnCollection {
  static final String HEX = "65a1b2c3d4e5f60718293a4b";

  final Configuration conf = new Configuration();
  MongoDatabase database;
  MongoCollection<BsonDocument> orders;
  DocumentStore store;

  Server server() {
    return Server.STANDALONE;
  }

  @BeforeEach
  void connect() throws IOException {
    database = server().newDatabase();
    orders = database.getCollection("orders", BsonDocument.class);
    store = Stores.open(server().uriOf(database), conf);
  }

  static List<BsonDocument> parse(String... json) {
    return Stream.of(json).map(BsonDocument::parse).toList();
  }

  Documents holding(String... json) throws IOException {
    orders.insertMany(parse(json));
    return open("/orders");
  }

  Documents open(String path) throws IOException {
    return new Documents(store.open(TablePath.parse(path)).orElseThrow(), Map.of());
  }

  List<BsonDocument> stored() {
    return orders.find().into(new ArrayList<>());
  }
}
