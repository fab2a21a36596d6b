package io.hiveojai.cli;

import io.hiveojai.cli.options.TableArgument;
import io.hiveojai.cli.process.StandardStreams;
import io.hiveojai.document.FieldNames;
import io.hiveojai.store.Version;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "history",
    description = "List a table's kept versions, newest first: number, time and cause.",
    footer = {"  hive-ojai history --table /apps/users | head"})
final class HistoryCommand implements Subcommand {
  @Mixin private TableArgument table = new TableArgument();

  @Override
  public void run() throws IOException {
    for (Version version : table.open().history(Integer.MAX_VALUE)) {
      String cause = FieldNames.fold(version.cause().name());
      StandardStreams.OUT.write(version.number() + "\t" + version.time() + "\t" + cause + "\n");
    }
  }
}
