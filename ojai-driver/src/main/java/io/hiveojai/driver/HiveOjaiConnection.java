package io.hiveojai.driver;

import io.hiveojai.driver.write.OperationFactory;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.LimitedStore;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.id.IdType;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.exceptions.OjaiException;
import org.ojai.store.Connection;
import org.ojai.store.DocumentStore;
import org.ojai.store.Driver;
import org.ojai.store.exceptions.StoreException;
import org.ojai.store.exceptions.StoreExistsException;
import org.ojai.store.exceptions.StoreNotFoundException;

/** One store, as OJAI's Connection. Safe for use by many threads. */
final class HiveOjaiConnection extends OjaiFactories implements Connection {
  private final Driver driver;
  private final io.hiveojai.store.DocumentStore store;
  private final Map<String, String> defaults;
  private final Set<HiveOjaiStore> open = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  HiveOjaiConnection(
      Driver driver, io.hiveojai.store.DocumentStore store, Map<String, String> defaults) {
    this.driver = driver;
    this.store = store;
    this.defaults = defaults;
  }

  @Override
  public DocumentStore createStore(String name) {
    return createStore(name, newDocument());
  }

  @Override
  public DocumentStore createStore(String name, @Nullable Document options) {
    TablePath path = pathOf(name);
    Map<String, String> settings = settingsOf(options);
    HiveOjaiStore.Writing writing = writingIn(settings);
    String idType = DriverOptions.choice(settings, DriverOptions.ID_TYPE, "string", "binary");
    IdType ids = idType.equals("string") ? IdType.STRING : IdType.BINARY;
    Optional<DocumentTable> made =
        StoreCalls.run(() -> store.create(path, ids, Collections.emptyMap(), TableOptions.DEFAULT));
    return wrap(path, made.orElseThrow(() -> new StoreExistsException(name)), writing);
  }

  @Override
  public DocumentStore getStore(String name) {
    return getStore(name, newDocument());
  }

  @Override
  public DocumentStore getStore(String name, @Nullable Document options) {
    DocumentTable table = find(name).orElseThrow(() -> new StoreNotFoundException(name));
    return wrap(pathOf(name), table, writingIn(settingsOf(options)));
  }

  @Override
  public boolean storeExists(String name) {
    return find(name).isPresent();
  }

  @Override
  public boolean deleteStore(String name) {
    Optional<DocumentTable> table = find(name);
    return StoreCalls.run(
        () -> {
          if (table.isPresent()) {
            store.drop(pathOf(name), table.get().uuid());
          }
          return table.isPresent();
        });
  }

  @Override
  public Driver getDriver() {
    return driver;
  }

  /** Closes every store that may hold buffered writes, and then throws the first failure. */
  @Override
  public void close() {
    closed = true;
    OjaiException failure = null;
    for (HiveOjaiStore documents : open) {
      try {
        documents.close();
      } catch (OjaiException e) {
        if (failure == null) {
          failure = e;
        } else {
          failure.addSuppressed(e);
        }
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  private Optional<DocumentTable> find(String name) {
    return StoreCalls.run(() -> store.open(pathOf(name)));
  }

  private TablePath pathOf(String name) {
    if (closed) {
      throw new IllegalStateException("Cannot use a Connection that has been closed.");
    }
    try {
      return TablePath.parse(name);
    } catch (IllegalArgumentException e) {
      throw new StoreException("Cannot use the store's name: " + e.getMessage(), e);
    }
  }

  private Map<String, String> settingsOf(@Nullable Document options) {
    Map<String, String> settings = new HashMap<>(defaults);
    settings.putAll(DriverOptions.of(options));
    return settings;
  }

  private static HiveOjaiStore.Writing writingIn(Map<String, String> settings) {
    return DriverOptions.choice(settings, DriverOptions.BUFFER_WRITES, "false", "true")
            .equals("true")
        ? HiveOjaiStore.Writing.BUFFERED
        : HiveOjaiStore.Writing.AT_ONCE;
  }

  private DocumentStore wrap(TablePath path, DocumentTable table, HiveOjaiStore.Writing writing) {
    LimitedStore.DocumentCheck limits =
        store instanceof LimitedStore
            ? ((LimitedStore) store).newDocumentCheck()
            : (idType, id, fields) -> null;
    HiveOjaiStore documents =
        new HiveOjaiStore(
            new OperationFactory(path, table.idType(), limits), table, writing, open::remove);
    // Track only buffered stores. Applications seldom close the others, which would pile up here.
    if (writing == HiveOjaiStore.Writing.BUFFERED) {
      open.add(documents);
    }
    return documents;
  }
}
