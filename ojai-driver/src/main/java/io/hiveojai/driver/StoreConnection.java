package io.hiveojai.driver;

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
final class StoreConnection extends Factories implements Connection {
  private final Driver driver;
  private final io.hiveojai.store.DocumentStore store;
  private final Map<String, String> defaults;
  private final Set<TableStore> open = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  StoreConnection(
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
    TableStore.Writing writing = writingIn(settings);
    String idType = Settings.choice(settings, Settings.ID_TYPE, "string", "binary");
    IdType ids = idType.equals("string") ? IdType.STRING : IdType.BINARY;
    Optional<DocumentTable> made =
        StoreCall.run(() -> store.create(path, ids, Collections.emptyMap(), TableOptions.DEFAULT));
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
    return StoreCall.run(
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
    for (TableStore documents : open) {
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
    return StoreCall.run(() -> store.open(pathOf(name)));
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
    settings.putAll(Settings.of(options));
    return settings;
  }

  private static TableStore.Writing writingIn(Map<String, String> settings) {
    return Settings.choice(settings, Settings.BUFFER_WRITES, "false", "true").equals("true")
        ? TableStore.Writing.BUFFERED
        : TableStore.Writing.AT_ONCE;
  }

  private DocumentStore wrap(TablePath path, DocumentTable table, TableStore.Writing writing) {
    LimitedStore.DocumentCheck limits =
        store instanceof LimitedStore
            ? ((LimitedStore) store).newDocumentCheck()
            : (idType, id, fields) -> null;
    TableStore documents =
        new TableStore(new Operations(path, table.idType(), limits), table, writing, open::remove);
    // Track only buffered stores. Applications seldom close the others, which would pile up here.
    if (writing == TableStore.Writing.BUFFERED) {
      open.add(documents);
    }
    return documents;
  }
}
