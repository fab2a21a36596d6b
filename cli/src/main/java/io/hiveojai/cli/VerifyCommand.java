package io.hiveojai.cli;

import io.hiveojai.cli.message.Phrases;
import io.hiveojai.cli.options.TableArgument;
import io.hiveojai.cli.process.StandardStreams;
import io.hiveojai.document.binary.DocumentEncoder;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.DamageReport;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.Repairable;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.read.DocumentReader;
import io.hiveojai.store.read.Split;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "verify",
    description = "Read a whole table, and name each damaged file. The status is 1 if one is.",
    footer = {
      "  hive-ojai verify --table /apps/users",
      "  hive-ojai verify --table /apps/users --repair"
    })
final class VerifyCommand implements Subcommand {
  private static final int MOST_VERSIONS_SHOWN = 20;

  @Mixin private TableArgument table = new TableArgument();

  @Option(
      names = "--repair",
      description =
          "Go back to the last whole version, say what is lost, and set the damaged files aside.")
  private boolean repair;

  @Override
  public void run() throws IOException {
    DocumentTable documents = table.open();
    if (documents instanceof Repairable files) {
      DamageReport report = repair ? files.repair() : files.findDamage();
      show(report);
      if (!repair && !report.damage().isEmpty()) {
        throw new IOException(
            String.format(
                "Cannot verify the document table %s: %s Put back what is damaged from a backup, or"
                    + " run this again with --repair.",
                table.path(), report.damage().get(0)));
      }
    } else if (repair) {
      throw new IOException(
          "Cannot repair the document table "
              + table.path()
              + ": its store keeps no history to go back to. Use the server's own tools or a"
              + " backup. Without --repair, this command reads every document.");
    }
    print(table.path() + " is whole: " + Phrases.count(readAll(documents), "document") + ".");
  }

  private void show(DamageReport report) throws IOException {
    for (String damage : report.damage()) {
      print(Character.toUpperCase(damage.charAt(0)) + damage.substring(1));
    }
    List<String> lost = report.lost();
    for (String version : lost.subList(0, Math.min(lost.size(), MOST_VERSIONS_SHOWN))) {
      print((repair ? "Lost: " : "A repair would lose ") + version + ".");
    }
    if (lost.size() > MOST_VERSIONS_SHOWN) {
      print("The same goes for " + (lost.size() - MOST_VERSIONS_SHOWN) + " earlier versions.");
    }
    Long whole = report.goesBackTo();
    if (whole != null) {
      print(
          (repair ? "The table went" : "The table would go")
              + " back to version "
              + whole
              + (whole == 0 ? ", which is empty." : ", without any later write."));
    }
    if (report.asideFolder() != null) {
      print("The damaged files and those of the lost versions are in " + report.asideFolder());
    }
  }

  /** Decodes every value of the latest version, and returns the number of documents. */
  private static long readAll(DocumentTable table) throws IOException {
    DocumentEncoder values = new DocumentEncoder();
    long count = 0;
    for (Split split : table.planSplits(table.versionToRead(), Filter.ALL, Long.MAX_VALUE)) {
      try (DocumentReader reader = table.read(split, Projection.ALL)) {
        for (; reader.next(); count++) {
          values.withoutId(reader);
        }
      }
    }
    return count;
  }

  private static void print(String line) throws IOException {
    StandardStreams.OUT.write(line + "\n");
    StandardStreams.OUT.flush();
  }
}
