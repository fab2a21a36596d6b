package io.hiveojai.hive.ddl;

import io.hiveojai.compat.CurrentQuery;
import io.hiveojai.compat.Metastore;
import io.hiveojai.document.FieldNames;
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
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.ql.metadata.Hive;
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
    hiveFolderOf(spec.hiveName(), store.uri(), "create", conf);
  }

  /**
   * Returns the folder that Hive gives a table without a LOCATION. It stays empty, but DROP deletes
   * it, so this fails if it overlaps the store. {@code verb} goes into that message.
   */
  static String hiveFolderOf(String hiveName, String store, String verb, Configuration conf)
      throws HiveException, IOException {
    String[] names = FieldNames.fold(hiveName).split("\\.", 2);
    Database database = Hive.get().getDatabase(names[0]);
    if (database == null) {
      throw new IOException("Cannot find the database of table " + hiveName + ".");
    }
    Path named = new Path(database.getLocationUri(), names[1]);
    String location = named.getFileSystem(conf).makeQualified(named).toString();
    String folder = location + "/";
    String root = store.replaceAll("/*$", "/");
    if (root.startsWith(folder) || folder.startsWith(root)) {
      throw new IOException(
          String.format(
              "Cannot %s table %s: Hive's own folder for it, %s, overlaps the store %s, so a DROP"
                  + " could delete other tables' documents. Give 'ojai.store' a folder of its own.",
              verb, hiveName, folder, store));
    }
    return location;
  }

  TableSpec spec() {
    return spec;
  }

  public DocumentStore store() {
    return store;
  }

  /** Fails a CREATE TABLE AS SELECT before its query runs, if the rows have nowhere to go. */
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
