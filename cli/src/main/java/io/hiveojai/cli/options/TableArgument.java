package io.hiveojai.cli.options;

import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.TablePath;
import java.io.IOException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The option --table, with the options that say which store has that table. */
public final class TableArgument {
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  @Option(
      names = "--table",
      required = true,
      paramLabel = "PATH",
      description = "The document table, such as /apps/users.")
  private TablePath path;

  @Mixin public final DataOptions data = new DataOptions();

  public TablePath path() {
    return path;
  }

  public DocumentTable open() throws IOException {
    return data.openTable(path);
  }
}
