package io.hiveojai.cli.options;

import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.provider.Stores;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where tables live: the options that every subcommand mixes in. */
public final class DataOptions {
  private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*:");

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Metastore, warehouse and logs, kept between runs. Default: ./hive-ojai-data")
  private Path directory = Path.of("hive-ojai-data");

  @Option(
      names = "--store",
      paramLabel = "URI",
      description =
          "The store of document tables: a URI or a local path. Default: the one in --data.")
  private @Nullable String store;

  public Path directory() {
    return directory;
  }

  public Map<String, String> hiveSettings() {
    return store == null ? Map.of() : Map.of("ojai.store", asUri(store));
  }

  /** Null unless --store was given. */
  public @Nullable String namedStore() {
    return store == null ? null : asUri(store);
  }

  /** Opens the store that the embedded Hive would use, without Hive or the lock on --data. */
  public DocumentStore openStore(Configuration conf) throws IOException {
    Path inWarehouse = directory.resolve("warehouse").resolve(DocumentStore.DEFAULT_FOLDER);
    return Stores.open(
        asUri(store == null ? inWarehouse.toAbsolutePath().toString() : store), conf);
  }

  public DocumentTable openTable(TablePath path) throws IOException {
    DocumentStore opened = openStore(HadoopSettings.load());
    String missing =
        "Cannot find the document table %s in %s. 'hive-ojai tables' lists those that exist.";
    return opened
        .open(path)
        .orElseThrow(() -> new IOException(missing.formatted(path, opened.uri())));
  }

  private static String asUri(String store) {
    if (SCHEME.matcher(store).lookingAt()) {
      return store;
    }
    // Not Path.toUri: that writes a space as %20, which Hadoop's Path would take literally.
    return "file:" + Path.of(store).toAbsolutePath().normalize();
  }
}
