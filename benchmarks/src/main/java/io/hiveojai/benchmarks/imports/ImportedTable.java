package io.hiveojai.benchmarks.imports;

import io.hiveojai.benchmarks.Program;
import io.hiveojai.benchmarks.Timing;
import io.hiveojai.benchmarks.tables.Columns;
import io.hiveojai.benchmarks.tables.Format;
import io.hiveojai.benchmarks.tables.KeptFolders;
import io.hiveojai.sql.Hive;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileUtil;

/** A document table in a store of its own. Each time is that of a whole run of the command. */
record ImportedTable(Path store) {
  /** Starts from an empty store. */
  Timing importFrom(Path input, String id) {
    FileUtil.fullyDelete(store.toFile());
    return time(Redirect.DISCARD, "import", input.toString(), "--id", id);
  }

  Timing exportTo(Path file) {
    return time(Redirect.to(file.toFile()), "export", "--plain");
  }

  /** Declares a Hive table over the documents unless there is one, and returns its name. */
  String declare(Hive hive, Columns columns) {
    String name = Format.OURS.table(store.getFileName().toString());
    if (!hive.rows("SHOW TABLES").contains(name)) {
      KeptFolders.require(store);
      hive.run(Format.OURS.attach(name, columns, store));
    }
    return name;
  }

  private Timing time(Redirect output, String... command) {
    List<String> arguments = new ArrayList<>(List.of(command));
    arguments.addAll(List.of("--store", store.toUri().toString(), "--table", Format.PATH_IN_STORE));
    return Timing.once(() -> Program.command(output, arguments));
  }
}
