package io.hiveojai.benchmarks;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Times whole runs of the command, beside the same work through its Hive. */
public final class CommandTimes {
  private static final String DOCUMENTS =
      " STORED BY 'io.hiveojai.DocumentStorageHandler' TBLPROPERTIES ('ojai.table.name'='/%s',"
          + " 'ojai.column.id'='id')";
  private static final String SUMS =
      "SELECT COUNT(*), MAX(id), SUM(qty), SUM(account), MAX(price), MAX(note) FROM ";

  private final Path folder = Path.of("").toAbsolutePath();

  private CommandTimes() {}

  public static void main(String[] args) throws IOException {
    new CommandTimes().run();
  }

  private void run() throws IOException {
    double start = Timing.warm(() -> sql("SELECT 1")).seconds();
    Path json = folder.resolve("json/rows.json");
    FlatFiles.writeJson(json, Long.MAX_VALUE);
    load("json", JsonSerDes.HCATALOG.className, start, "import", json.toString());
    Path csv = folder.resolve("csv/rows.csv");
    FlatFiles.writeCsv(csv, Long.MAX_VALUE);
    load(
        "csv",
        "org.apache.hadoop.hive.serde2.OpenCSVSerde",
        start,
        "import",
        csv.toString(),
        "--columns",
        FlatFiles.names());

    Timing export =
        Timing.once(() -> Program.command(Redirect.DISCARD, List.of("export", "--table", "/json")));
    System.out.printf("| export of the JSON | %.1f s |%n", export.seconds());
    String id = sql("SELECT id FROM json_imported LIMIT 1").get(0);
    Timing get =
        Timing.warm(() -> Program.command(Redirect.PIPE, List.of("get", "--table", "/json", id)));
    System.out.printf(
        "| get | %.2f s | SELECT 1 %.2f s | %.1f |%n", get.seconds(), start, start / get.seconds());
  }

  /** Hive's time is that of its INSERT, without its start. */
  private void load(String kind, String serde, double start, String... importing) {
    List<String> arguments = new ArrayList<>(List.of(importing));
    arguments.addAll(List.of("--id", "id", "--table", "/" + kind));
    double ours = Timing.once(() -> Program.command(Redirect.DISCARD, arguments)).seconds();
    sql(
        """
        CREATE EXTERNAL TABLE KIND_stage COLUMNS ROW FORMAT SERDE '%s' LOCATION '%s';
        CREATE TABLE KIND_inserted COLUMNS %s;
        CREATE EXTERNAL TABLE KIND_imported COLUMNS %s
        """
            .replace("KIND", kind)
            .replace("COLUMNS", FlatFiles.columns(RowShape.FLAT))
            .formatted(
                serde,
                folder.resolve(kind).toUri(),
                DOCUMENTS.formatted(kind + "_inserted"),
                DOCUMENTS.formatted(kind)));
    double hive =
        Timing.once(() -> sql("INSERT INTO %s_inserted SELECT * FROM %1$s_stage".formatted(kind)))
                .seconds()
            - start;
    List<String> sums = sql(SUMS + kind + "_inserted;" + SUMS + kind + "_imported");
    if (!sums.get(0).equals(sums.get(1))) {
      throw new IllegalStateException("The tables differ: " + sums);
    }
    System.out.printf(
        "| import of %s | %.1f s | Hive %.1f s | %.1f |%n", kind, ours, hive, hive / ours);
  }

  private List<String> sql(String script) {
    return Program.command(Redirect.PIPE, List.of("sql", "--format", "tsv", "-e", script));
  }
}
