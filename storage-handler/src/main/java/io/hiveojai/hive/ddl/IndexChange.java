package io.hiveojai.hive.ddl;

import io.hiveojai.compat.Metastore;
import io.hiveojai.document.FieldNames;
import io.hiveojai.hive.table.DocumentProperties;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.IndexPaths;
import io.hiveojai.store.DocumentTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * What one statement does to the indexes of a document table that exists.
 *
 * <p>Several Hive tables can show the same documents, and each lists only the indexes that it
 * wants. So a statement adds what its table lists, and drops an index only if its table has ceased
 * to list it and no other Hive table does. A view of the past changes nothing.
 */
final class IndexChange {
  private final TableSpec spec;
  private final String store;
  private final DocumentTable documents;
  private final List<List<String>> added = new ArrayList<>();

  IndexChange(TableSpec spec, String store, DocumentTable documents) {
    this.spec = spec;
    this.store = store;
    this.documents = documents;
  }

  /** The indexes that a Hive table lists. A broken definition lists none. */
  static List<List<String>> listedBy(Table table) {
    try {
      return TableSpec.of(DocumentProperties.of(table)).options().indexes();
    } catch (DefinitionException broken) {
      return Collections.emptyList();
    }
  }

  /** Refuses a path that looks misspelt, unless the table has listed it before. */
  static void refuseSlips(TableSpec spec, List<List<String>> earlier) throws DefinitionException {
    String name = DocumentProperties.INDEXES.name();
    try {
      IndexPaths.refuseSlips(
          spec.properties().asMap().getOrDefault(name, ""), spec.mapping(), earlier);
    } catch (IllegalArgumentException e) {
      throw spec.properties().invalid(name, e);
    }
  }

  /** Builds those of the table's indexes that are missing. Without any, it only reads. */
  void addMissing() throws DefinitionException, IOException {
    List<List<String>> wanted = spec.options().indexes();
    if (wanted.isEmpty()) {
      return;
    }
    List<List<String>> missing = without(wanted, documents.options().indexes());
    if (missing.isEmpty()) {
      return;
    }
    if (spec.asOf().isPresent()) {
      throw spec.properties()
          .invalid(
              String.format(
                  "'%s' makes it a view of the past, which cannot add the index on %s. Add it"
                      + " through a table without that property.",
                  DocumentProperties.AS_OF.name(), FieldNames.spell(missing.get(0))));
    }
    added.addAll(missing);
    documents.addIndexes(missing);
  }

  /** Call this once the metastore has the new definition. */
  void dropNoLongerListed(List<List<String>> earlier) throws HiveException, IOException {
    if (!spec.asOf().isPresent()) {
      dropUnlessListed(without(earlier, spec.options().indexes()));
    }
  }

  /**
   * Takes back {@link #addMissing} after a failure. If the metastore stored the definition after
   * all, then its table lists the indexes, and they stay.
   */
  void undo() throws HiveException, IOException {
    dropUnlessListed(added);
  }

  private void dropUnlessListed(List<List<String>> paths) throws HiveException, IOException {
    if (paths.isEmpty() || without(paths, documents.options().indexes()).equals(paths)) {
      return;
    }
    List<List<String>> unwanted = paths;
    for (Table table : Metastore.findAll(this::showsTheDocuments)) {
      unwanted = without(unwanted, listedBy(table));
    }
    if (!unwanted.isEmpty()) {
      // The list is read again, because the search of the metastore can take long.
      documents.setIndexes(without(documents.options().indexes(), unwanted));
    }
  }

  /**
   * The UUID finds a table that spells the store differently. The path finds an external table that
   * was created over an earlier document table at that path.
   */
  private boolean showsTheDocuments(Table table) {
    if (!table.isSetParameters()
        || !store.equals(table.getParameters().get(DocumentProperties.STORE.name()))) {
      return table.isSetParameters() && DocumentProperties.hasUuid(table, documents.uuid());
    }
    try {
      return DocumentProperties.of(table).get(DocumentProperties.PATH).equals(spec.path());
    } catch (DefinitionException broken) {
      return false;
    }
  }

  private List<List<String>> without(List<List<String>> paths, List<List<String>> others) {
    List<List<String>> left = new ArrayList<>(paths);
    left.removeIf(path -> others.stream().anyMatch(other -> documents.isSameIndex(path, other)));
    return left;
  }
}
