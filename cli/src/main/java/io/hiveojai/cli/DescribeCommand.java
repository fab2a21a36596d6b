package io.hiveojai.cli;

import io.hiveojai.cli.options.TableArgument;
import io.hiveojai.cli.process.StandardStreams;
import io.hiveojai.store.TableSummary;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "describe",
    description = "Show a table's size, versions and indexes, and whether to compact it.",
    footer = {"  hive-ojai describe --table /apps/users"})
final class DescribeCommand implements Subcommand {
  @Mixin private TableArgument table = new TableArgument();

  @Override
  public void run() throws IOException {
    for (Map.Entry<String, String> line : TableSummary.linesOf(table.open()).entrySet()) {
      StandardStreams.OUT.write(line.getKey() + "\t" + line.getValue() + "\n");
    }
  }
}
