package io.hiveojai.cli;

import io.hiveojai.cli.options.TableArgument;
import io.hiveojai.cli.process.StandardStreams;
import io.hiveojai.store.AsOf;
import io.hiveojai.store.DocumentTable;
import java.io.IOException;
import java.time.ZoneId;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "restore",
    description =
        "Make an earlier version the latest again. That is a new version, so it can be undone.",
    footer = {
      "  hive-ojai restore --table /apps/users 12",
      "  hive-ojai restore --table /apps/users '2027-01-31 14:30:00'"
    })
final class RestoreCommand implements Subcommand {
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  @Parameters(
      paramLabel = "VERSION",
      description =
          "A number from 'history', or a time; without an offset, in this machine's zone.")
  private AsOf past;

  @Mixin private TableArgument table = new TableArgument();

  @Override
  public void run() throws IOException {
    DocumentTable documents = table.open();
    long version = past.versionIn(documents, ZoneId.systemDefault());
    long before = documents.version();
    documents.restore(version);
    StandardStreams.ERR.printf(
        "Restored version %s of %s%s.%s%n",
        version,
        table.path(),
        version == 0 ? ", which is empty" : "",
        version == before ? "" : " Restore version " + before + " to undo that.");
  }
}
