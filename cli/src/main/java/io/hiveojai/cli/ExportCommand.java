package io.hiveojai.cli;

import io.hiveojai.store.id.IdSet;
import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(
    name = "export",
    description = {
      "Print a document table as JSON lines, in id order.",
      "Importing them gives the same documents, with the same types."
    },
    sortOptions = false,
    sortSynopsis = false,
    footer = {
      "  hive-ojai export --table /apps/users > users.json",
      "  hive-ojai export --table /apps/users --plain --as-of 12 | jq .name"
    })
final class ExportCommand implements Callable<Integer> {
  @Mixin private NamedTable table = new NamedTable();
  @Mixin private JsonLines output = new JsonLines();

  @Override
  public Integer call() throws IOException {
    try (Progress progress = new Progress("Exporting", output::printed, -1, "documents")) {
      output.print(table.open(), IdSet.ALL);
    }
    StandardStreams.ERR.printf(
        Locale.ROOT,
        "Exported %,d document%s.%n",
        output.printed(),
        output.printed() == 1 ? "" : "s");
    output.requireImportable();
    return ExitCode.OK;
  }
}
