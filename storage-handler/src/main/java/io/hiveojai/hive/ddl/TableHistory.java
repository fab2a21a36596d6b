package io.hiveojai.hive.ddl;

import io.hiveojai.compat.CurrentQuery;
import io.hiveojai.compat.Hive4;
import io.hiveojai.document.FieldNames;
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
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.StorageHandlerInfo;

/** A table's latest versions, as DESCRIBE EXTENDED shows them. */
public final class TableHistory implements StorageHandlerInfo {
  private static final long serialVersionUID = 1;
  private static final int SHOWN = 20;

  private final String text;

  private TableHistory(String text) {
    this.text = text;
  }

  /** A failure becomes the text, so that a table without its documents can be described. */
  public static TableHistory of(Table table, Configuration conf) {
    try {
      DocumentTable documents = TableAddress.of(table).open(conf);
      if (!keepsHistory(documents)) {
        return new TableHistory("This store keeps no earlier versions");
      }
      StringJoiner lines = new StringJoiner("\n");
      long hours = documents.options().retention().toHours();
      lines.add("Versions are kept for " + hours + " hours once replaced");
      for (Version version : documents.history(SHOWN)) {
        String cause = FieldNames.fold(version.cause().name());
        lines.add("version " + version.number() + "\t" + version.time() + "\t" + cause);
      }
      return new TableHistory(lines.toString());
    } catch (IOException | DefinitionException e) {
      return new TableHistory(String.valueOf(e.getMessage()));
    }
  }

  /** Hive 4's ALTER TABLE … EXECUTE ROLLBACK. */
  public static void rollBack(
      org.apache.hadoop.hive.ql.metadata.Table table, AsOf past, Configuration conf)
      throws IOException, DefinitionException, HiveException {
    Hive4.requireRightToAlter(table, session -> AccessControl.uriOf(table.getTTable(), session));
    TableSpec spec = TableSpec.of(TableProperties.of(table.getMetadata()));
    spec.requireCurrent();
    DocumentTable documents = spec.address().open(conf);
    documents.restore(past.versionIn(documents, CurrentQuery.timeZone(conf)));
  }

  private static boolean keepsHistory(DocumentTable table) {
    try {
      table.requireHistory();
      return true;
    } catch (IOException none) {
      return false;
    }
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
