package io.hiveojai.cli;

import io.hiveojai.cli.message.Phrases;
import io.hiveojai.cli.options.TableArgument;
import io.hiveojai.cli.output.DocumentPrinter;
import io.hiveojai.cli.process.ProgressBar;
import io.hiveojai.cli.process.StandardStreams;
import io.hiveojai.store.id.IdSet;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "export",
    description = {
      "Print a document table as JSON lines, in id order.",
      "Importing them gives the same documents, with the same types."
    },
    footer = {
      "  hive-ojai export --table /apps/users > users.json",
      "  hive-ojai export --table /apps/users --plain --as-of 12 | jq .name"
    })
final class ExportCommand implements Subcommand {
  @Mixin private TableArgument table = new TableArgument();
  @Mixin private DocumentPrinter output = new DocumentPrinter();

  @Override
  public void run() throws IOException {
    try (ProgressBar progress = new ProgressBar("Exporting", output::printed, -1, "documents")) {
      output.print(table.open(), IdSet.ALL);
    }
    StandardStreams.ERR.println("Exported " + Phrases.count(output.printed(), "document") + ".");
    output.requireImportable();
  }
}
