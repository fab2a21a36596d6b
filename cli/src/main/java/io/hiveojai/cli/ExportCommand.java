package io.hiveojai.cli;

import io.hiveojai.cli.load.Phrases;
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
  @Mixin private NamedTable table = new NamedTable();
  @Mixin private JsonLines output = new JsonLines();

  @Override
  public void run() throws IOException {
    try (Progress progress = new Progress("Exporting", output::printed, -1, "documents")) {
      output.print(table.open(), IdSet.ALL);
    }
    StandardStreams.ERR.println("Exported " + Phrases.count(output.printed(), "document") + ".");
    output.requireImportable();
  }
}
