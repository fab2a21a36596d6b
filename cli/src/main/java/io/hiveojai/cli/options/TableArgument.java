package io.hiveojai.cli.options;

import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.TablePath;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The option --table, with the options that say which store has that table. */
public final class TableArgument {
  @SuppressWarnings("NullAway.Init")
  public // Set by picocli.
  @Option(
      names = "--table",
      required = true,
      paramLabel = "PATH",
      description = "The document table, such as /apps/users.") TablePath path;

  @Mixin public DataOptions data = new DataOptions();

  public DocumentTable open() throws IOException {
    return open(data, path);
  }

  public static DocumentTable open(DataOptions data, TablePath path) throws IOException {
    DocumentStore store = data.openStore(new Configuration());
    String missing =
        "Cannot find the document table %s in %s. 'hive-ojai tables' lists those that exist.";
    return store
        .open(path)
        .orElseThrow(() -> new IOException(missing.formatted(path, store.uri())));
  }
}
