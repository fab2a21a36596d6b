package io.hiveojai.hive.ddl;

import io.hiveojai.compat.CurrentQuery;
import io.hiveojai.compat.Metastore;
import io.hiveojai.hive.recovery.DdlRecovery;
import io.hiveojai.hive.table.DocumentProperties;
import io.hiveojai.hive.table.TableAddress;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.provider.Stores;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** The store and the path of a table that is being created. */
public final class TablePlacement {

  private final TableSpec spec;
  private final DocumentStore store;
  private final Configuration conf;

  /** Changes nothing in the store. */
  public TablePlacement(TableSpec spec, Configuration conf)
      throws DefinitionException, HiveException, IOException {
    this.spec = spec;
    this.conf = conf;
    store = Stores.open(storeUri(spec.properties()), conf);
    HiveFolder.defaultOf(spec.hiveName(), conf).requireApartFrom(store.uri(), "create");
  }

  TableSpec spec() {
    return spec;
  }

  DocumentStore store() {
    return store;
  }

  /**
   * Fails before the query of a CREATE TABLE AS SELECT runs, if its rows would have nowhere to go.
   */
  public void requireFree() throws IOException {
    store.requireWritable();
    if (isTaken() && !new DdlRecovery(conf).hasIntentAt(store.uri(), spec.path())) {
      throw taken();
    }
  }

  boolean isTaken() throws IOException {
    return store.open(spec.path()).isPresent();
  }

  /** Empty if the path is taken. */
  Optional<DocumentTable> make() throws IOException {
    return store.create(spec.path(), spec.idType(), spec.fields(), spec.options());
  }

  DocumentTable find() throws DefinitionException, IOException {
    Optional<DocumentTable> found = store.open(spec.path());
    if (!found.isPresent()) {
      throw refusal(
          "does not exist. Check the path and 'ojai.store', or leave out EXTERNAL to make it.");
    }
    spec.requireIdTypeOf(found.get());
    spec.requireOptionsOf(found.get());
    return found.get();
  }

  static String storeUri(TableProperties properties) throws DefinitionException, HiveException {
    Optional<String> named = properties.find(DocumentProperties.STORE);
    if (named.isPresent()) {
      return named.get();
    }
    // The statement's own settings, so that the store which is authorized is the one that is used.
    Configuration conf = CurrentQuery.settings();
    String setting = conf.getTrimmed(DocumentProperties.STORE.name(), "");
    if (setting.isEmpty()) {
      return new Path(Metastore.warehouse(conf), DocumentStore.DEFAULT_FOLDER).toString();
    }
    // Reading the setting as a property gives it the same checks.
    Map<String, String> values = new HashMap<>(properties.asMap());
    values.put(DocumentProperties.STORE.name(), setting);
    return new TableProperties(values).get(DocumentProperties.STORE);
  }

  IOException taken() {
    return refusal(
        "already exists. Use CREATE EXTERNAL TABLE to work with its documents, or choose another"
            + " path.");
  }

  private IOException refusal(String state) {
    return new IOException(
        String.format(
            "Cannot create table %s: %s %s",
            spec.hiveName(), TableAddress.describe(spec.path(), store.uri()), state));
  }
}
