package io.hiveojai.store.mongodb.connection;

import com.mongodb.MongoException;
import com.mongodb.ReadConcern;
import com.mongodb.ReadPreference;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import io.hiveojai.function.IOFunction;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.server.ConnectionPool;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** Runs a store's requests on a pooled client, and turns the driver's exceptions into messages. */
public final class MongoConnector {
  /** The store that messages name. */
  public final DocumentStore store;

  public final Configuration conf;
  private final MongoAddress address;
  private final ConnectionPool<MongoClient> clients;

  public MongoConnector(
      DocumentStore store,
      MongoAddress address,
      ConnectionPool<MongoClient> clients,
      Configuration conf) {
    this.store = store;
    this.address = address;
    this.clients = clients;
    this.conf = conf;
  }

  public ConnectionPool<MongoClient>.Loan borrow() throws IOException {
    return clients.borrow(address.key(), () -> MongoClients.create(address.settings()));
  }

  /** Has the URI's read preference, which only the scans of a read-only query should follow. */
  public MongoDatabase databaseOf(ConnectionPool<MongoClient>.Loan client) {
    return client.get().getDatabase(address.database());
  }

  /** Reads from the primary, and so sees every write, whatever the URI prefers. */
  public static MongoDatabase latestOf(MongoDatabase database) {
    return database.withReadPreference(ReadPreference.primary()).withReadConcern(ReadConcern.LOCAL);
  }

  /** Runs the job on the primary. The verb completes "Cannot ... the document table". */
  public <T> T call(String verb, TablePath path, IOFunction<MongoDatabase, T> job)
      throws IOException {
    ConnectionPool<MongoClient>.Loan loan;
    try {
      loan = borrow();
    } catch (IOException e) {
      throw path.refusal(verb, store, String.valueOf(e.getMessage()));
    }
    try (ConnectionPool<MongoClient>.Loan client = loan) {
      return job.apply(latestOf(databaseOf(client)));
    } catch (MongoException e) {
      throw failure(verb, path, e);
    }
  }

  /** The cause is kept as suppressed, because Hive's clients show only the innermost cause. */
  public IOException failure(String verb, TablePath path, MongoException cause) {
    IOException failure = path.refusal(verb, store, MongoErrors.reason(cause));
    failure.addSuppressed(cause);
    return failure;
  }
}
