package io.hiveojai.cli;

import io.hiveojai.cli.options.DataOptions;
import io.hiveojai.cli.options.HadoopSettings;
import io.hiveojai.cli.process.StandardStreams;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.TablePath;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "tables",
    description = "List the paths of a store's document tables.",
    footer = {
      "  hive-ojai tables",
      "  hive-ojai tables --store hdfs://nn/user/hive/warehouse/ojai.tables"
    })
final class TablesCommand implements Subcommand {
  @Mixin private DataOptions data = new DataOptions();

  @Override
  public void run() throws IOException {
    DocumentStore store = data.openStore(HadoopSettings.load());
    List<TablePath> paths = store.list();
    if (paths.isEmpty()) {
      StandardStreams.ERR.println(
          "The store " + store + " has no document tables, or does not exist.");
    }
    for (TablePath path : paths) {
      StandardStreams.OUT.write(path + "\n");
    }
  }
}
