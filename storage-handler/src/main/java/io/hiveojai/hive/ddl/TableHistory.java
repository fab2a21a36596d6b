package io.hiveojai.hive.ddl;

import io.hiveojai.compat.CurrentQuery;
import io.hiveojai.document.FieldNames;
import io.hiveojai.hive.table.DocumentProperties;
import io.hiveojai.hive.table.TableAddress;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.AsOf;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.Version;
import java.io.IOException;
import java.util.StringJoiner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.StorageHandlerInfo;

/** A table's latest versions, as DESCRIBE EXTENDED shows them. */
public final class TableHistory implements StorageHandlerInfo {
  private static final long serialVersionUID = 1;
  private static final int SHOWN = 20;

  private final String text;

  private TableHistory(String text) {
    this.text = text;
  }

  /** A table whose documents are gone can still be described. */
  public static TableHistory of(Table table, Configuration conf) {
    try {
      DocumentTable documents = new TableAddress(DocumentProperties.of(table)).open(conf);
      if (!TableAddress.keepsHistory(documents)) {
        return new TableHistory("This store keeps no earlier versions");
      }
      StringJoiner lines = new StringJoiner("\n");
      lines.add(
          "Versions are kept for "
              + documents.options().retention().toHours()
              + " hours once replaced");
      for (Version version : documents.history(SHOWN)) {
        lines.add(
            "version "
                + version.number()
                + "\t"
                + version.time()
                + "\t"
                + FieldNames.fold(version.cause().name()));
      }
      return new TableHistory(lines.toString());
    } catch (IOException | DefinitionException e) {
      return new TableHistory(String.valueOf(e.getMessage()));
    }
  }

  public static void restore(TableProperties table, AsOf past, Configuration conf)
      throws IOException, DefinitionException {
    TableSpec.of(table).requirePresent();
    DocumentTable documents = new TableAddress(table).open(conf);
    documents.restore(past.versionIn(documents, CurrentQuery.of(conf)));
  }

  @Override
  public String formatAsText() {
    return text;
  }

  @Override
  public String toString() {
    return text;
  }
}
