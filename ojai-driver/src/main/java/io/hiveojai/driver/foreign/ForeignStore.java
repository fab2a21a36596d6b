package io.hiveojai.driver.foreign;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.driver.DriverOptions;
import io.hiveojai.driver.HiveOjaiDriver;
import io.hiveojai.function.IOFunction;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.LimitedStore;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.provider.Stores;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.ojai.Document;
import org.ojai.store.Connection;
import org.ojai.store.DriverManager;
import org.ojai.store.QueryResult;
import org.ojai.store.exceptions.StoreExistsException;

/** The tables behind one OJAI URL. A store is never closed, so it keeps no connection open. */
final class ForeignStore implements LimitedStore {
  final Configuration conf;

  private final String url;

  ForeignStore(String url, Configuration conf) {
    this.url = url;
    this.conf = conf;
  }

  /** The driver's name and server, without the parameters. */
  @Override
  public String toString() {
    return url.replaceFirst("(?s)\\?.*", "");
  }

  @Override
  public DocumentCheck newDocumentCheck() {
    return (idType, id, fields) -> ForeignSender.problemWith(fields.toArray());
  }

  Connection connect() {
    return DriverManager.getConnection(url);
  }

  private <T> T call(String verb, TablePath path, IOFunction<Connection, T> job)
      throws IOException {
    try (Connection connection = connect()) {
      return job.apply(connection);
    } catch (RuntimeException e) {
      throw failure(verb, path, e);
    }
  }

  IOException failure(String verb, TablePath path, RuntimeException cause) {
    String reason = Objects.toString(cause.getMessage(), cause.toString());
    return new IOException(path.refusal(verb, this, reason).getMessage(), cause);
  }

  @Override
  public String uri() {
    return url;
  }

  @Override
  public Optional<DocumentTable> create(
      TablePath path, IdType idType, Map<String, Shape> fields, TableOptions options)
      throws IOException {
    options.refuseFileOptions(path, this);
    options.refuseIndexes(path, this);
    options.refuseSplits(path, this);
    return call(
        "create",
        path,
        connection -> {
          try {
            String name = path.toString();
            (idType == IdType.STRING
                    ? connection.createStore(name)
                    : connection.createStore(
                        name, connection.newDocument().set(DriverOptions.ID_TYPE, "binary")))
                .close();
            return Optional.of(new ForeignTable(this, path, idType));
          } catch (StoreExistsException taken) {
            return Optional.empty();
          }
        });
  }

  @Override
  public Optional<DocumentTable> open(TablePath path) throws IOException {
    return call(
        "open",
        path,
        connection -> {
          if (!connection.storeExists(path.toString())) {
            return Optional.empty();
          }
          try (org.ojai.store.DocumentStore table = connection.getStore(path.toString());
              QueryResult first =
                  table.find(connection.newQuery().select(FieldNames.ID).limit(1).build())) {
            Iterator<Document> found = first.iterator();
            IdType idType =
                found.hasNext() ? IdType.valueOf(found.next().getId().getType().name()) : null;
            return Optional.of(new ForeignTable(this, path, idType));
          }
        });
  }

  @Override
  public void drop(TablePath path, UUID uuid) throws IOException {
    call("drop", path, connection -> connection.deleteStore(path.toString()));
  }

  @Override
  public List<TablePath> list() throws IOException {
    throw new IOException("Cannot list the tables in " + this + ": OJAI has no call for that.");
  }

  /** Behind our own driver a table keeps its usual URI, so the same authorization rules apply. */
  @Override
  public URI uriOf(TablePath path) throws IOException {
    if (url.startsWith(HiveOjaiDriver.URL_PREFIX)) {
      return inner().uriOf(path);
    }
    try {
      return new URI("ojai", toString().substring("ojai:".length()), path.toString(), null, null);
    } catch (URISyntaxException e) {
      throw path.refusal("name", this, e.getReason());
    }
  }

  @Override
  public void prepare(JobConf job) throws IOException {
    if (url.startsWith(HiveOjaiDriver.URL_PREFIX)) {
      inner().prepare(job);
    }
  }

  private DocumentStore inner() throws IOException {
    return Stores.open(url.substring(HiveOjaiDriver.URL_PREFIX.length()), conf);
  }
}
