package io.hiveojai.benchmarks.tables;

import io.hiveojai.benchmarks.HiveRun;
import io.hiveojai.benchmarks.Program;
import io.hiveojai.benchmarks.Timing;
import io.hiveojai.sql.Hive;
import io.hiveojai.sql.JavaProcess;
import io.hiveojai.sql.stores.HBaseServer;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * On one HBase: our store beside Hive's HBase handler, and the command's import beside ImportTsv.
 */
public final class HBaseTimes {
  private final Hive hive;
  private final Options options = Options.ofThisJvm();
  private final Columns columns = options.data().columns();

  private HBaseTimes(Hive hive) {
    this.hive = hive;
  }

  public static void main(String[] args) {
    HiveRun.thenExit(hive -> new HBaseTimes(hive).run());
  }

  /** With HBase's defaults, and known to the session's HBase handler. */
  static HBaseServer start(Hive hive) throws IOException {
    HBaseServer server =
        new HBaseServer(
            hive.scratch().resolve("hbase"),
            List.of("-Xmx2g", "-XX:TieredStopAtLevel=4", "-XX:-UseSerialGC", "-XX:+UseG1GC"));
    server.clientSettings().forEach(setting -> hive.run("SET " + setting));
    return server;
  }

  private void run() throws IOException {
    TableQueries.configure(hive);
    TableQueries.warmUpHive(hive, options);
    try (HBaseServer server = start(hive)) {
      hive.run("SET ojai.store=" + server.uri());
      if (options.parts().contains(Options.Part.LOAD)) {
        Scoreboard board = new Scoreboard(hive, options, options.rows());
        List<LargeTable> tables =
            Stream.concat(Stream.of(Format.ORC, Format.ON_SERVER), options.peers().stream())
                .map(format -> new LargeTable(hive, board, format, options))
                .toList();
        tables.forEach(LargeTable::load);
        tables.forEach(LargeTable::scan);
        tables.forEach(LargeTable::find);
      }
      if (options.parts().contains(Options.Part.IMPORT)) {
        compareImports(server);
      }
    }
  }

  private void compareImports(HBaseServer server) {
    Path folder = hive.scratch().resolve("tsv");
    hive.run(
        Format.ORC.attach("rows_to_import", columns, options.source().original()),
        "CREATE EXTERNAL TABLE tsv "
            + columns.ddl()
            + " ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t' LOCATION '"
            + folder.toUri()
            + "'",
        "INSERT INTO tsv SELECT * FROM rows_to_import");
    String typed = String.join(",", columns.declarations()).replace(' ', ':');
    List<String> arguments =
        List.of(
            "import",
            folder.toString(),
            "--store",
            server.uri(),
            "--table",
            "/imported",
            "--id",
            "id",
            "--delimiter",
            "\t",
            "--columns",
            typed);
    report("hive-ojai import", () -> Program.command(Redirect.DISCARD, arguments));
    hive.run("CREATE EXTERNAL TABLE imported " + columns.ddl() + Format.documentsAt("/imported"));
    answerOf("imported").agreeingWith(answerOf("rows_to_import"));
    if (options.peers().isEmpty()) {
      return;
    }

    String cells =
        "-Dimporttsv.columns=HBASE_ROW_KEY,"
            + Format.cells(Collections.nCopies(columns.names().size(), "string"));
    String files = hive.scratch().resolve("hfiles").toString();
    for (String table : List.of("by_load", "by_puts")) {
      hive.run(Format.HBASE.create(table, columns, folder));
    }
    report(
        "ImportTsv with a bulk load",
        () -> {
          tool(
              server,
              "mapreduce.ImportTsv",
              cells,
              "-Dimporttsv.bulk.output=" + files,
              hive.database() + ".by_load",
              folder.toString());
          return tool(server, "tool.BulkLoadHFilesTool", files, hive.database() + ".by_load");
        });
    report(
        "ImportTsv with puts",
        () ->
            tool(
                server,
                "mapreduce.ImportTsv",
                cells,
                hive.database() + ".by_puts",
                folder.toString()));
  }

  private Timing answerOf(String table) {
    return Timing.once(() -> hive.rows(options.data().aggregateOfAll().formatted(table)));
  }

  private static void report(String work, Supplier<List<String>> job) {
    System.out.println(
        String.format(Locale.ROOT, "| %-26s | %7.2f s |", work, Timing.once(job).seconds()));
  }

  /** In a JVM like the command's, with as many map tasks at a time as there are cores. */
  private List<String> tool(HBaseServer server, String name, String... arguments) {
    ProcessBuilder java =
        new ProcessBuilder(
            System.getProperty("java.home") + "/bin/java", "-Xmx1g", "-XX:+UseParallelGC");
    JavaProcess.OPTIONS.stream()
        .filter(option -> option.startsWith("--add-opens"))
        .forEach(java.command()::add);
    Collections.addAll(
        java.command(),
        "-Dharness.home=" + hive.scratch(),
        "-cp",
        System.getProperty("java.class.path"),
        "org.apache.hadoop.hbase." + name,
        "-Dhbase.fs.tmp.dir=" + hive.scratch(),
        "-Dmapreduce.local.map.tasks.maximum=" + Runtime.getRuntime().availableProcessors());
    server.clientSettings().forEach(setting -> java.command().add("-D" + setting));
    Collections.addAll(java.command(), arguments);
    return Program.run(java);
  }
}
