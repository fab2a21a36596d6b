package io.hiveojai.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Shorthand for the DDL and the files that tests of the plug-in need. */
abstract class DocumentTest extends OnHive {
  static final String HANDLER = " STORED BY 'io.hiveojai.DocumentStorageHandler' ";
  static final String JSON = " ROW FORMAT SERDE 'io.hiveojai.json.JsonSerDe' ";
  static final String JSON_FILES =
      " STORED AS INPUTFORMAT 'io.hiveojai.json.JsonInputFormat'"
          + " OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat' ";

  private static final ClassLoader PLUGIN =
      new URLClassLoader(
          Store.ofThisJvm().jars().stream().map(DocumentTest::urlOf).toArray(URL[]::new),
          DocumentTest.class.getClassLoader());

  /** The clauses of a document table whose id column is id; {@code more} are key=value pairs. */
  static String documents(String path, String... more) {
    return HANDLER
        + "TBLPROPERTIES "
        + properties(
            Stream.concat(
                    Stream.of("ojai.table.name=" + path, "ojai.column.id=id"), Stream.of(more))
                .toArray(String[]::new));
  }

  /** The text, with its times cut to what the store holds. */
  static String storable(String text) {
    return Store.ofThisJvm() == Store.MONGODB
        ? text.replaceAll("(:\\d\\d\\.\\d{3})\\d+", "$1")
        : text;
  }

  static String properties(String... pairs) {
    return Stream.of(pairs)
        .map(pair -> "'" + pair.replaceFirst("=", "'='") + "'")
        .collect(Collectors.joining(", ", "(", ") "));
  }

  /** Writes a file such as {@code csv/a.csv}, and returns the LOCATION clause of its folder. */
  String file(String name, String... lines) {
    Path file = hive.scratch().resolve(name);
    try {
      Files.createDirectories(file.getParent());
      Files.write(file, Arrays.asList(lines));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return " LOCATION '" + file.getParent().toUri() + "' ";
  }

  /** Creates the text table {@code stage(id, n)} from lines such as {@code a,1}. */
  void stage(String... lines) {
    hive.run(
        "CREATE EXTERNAL TABLE stage (id STRING, n INT)"
            + " ROW FORMAT DELIMITED FIELDS TERMINATED BY ','"
            + file("stage/rows.csv", lines));
  }

  /** Stages the rows a to d in two files, each read by a task of its own. */
  void stageForTwoTasks() {
    stage("a,1", "b,2");
    file("stage/more.csv", "c,3", "d,4");
    hive.run(
        "SET hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat",
        "SET tez.grouping.min-size=1",
        "SET tez.grouping.max-size=1");
  }

  void createTable(String name) {
    hive.run("CREATE TABLE " + name + " (id STRING, n INT)" + documents("/" + name));
  }

  /** A document table's rows, in id order. Starts no job. */
  List<String> all(String table) {
    return hive.rows("SELECT * FROM " + table);
  }

  /** One line of the summary in DESCRIBE FORMATTED, such as the one labelled "indexes". */
  String described(String table, String label) {
    return hive.rows("DESCRIBE FORMATTED " + table).stream()
        .map(row -> row.split("\\|", -1))
        .filter(cells -> cells.length > 2 && cells[1].trim().equals("store." + label))
        .map(cells -> cells[2].trim())
        .collect(Collectors.joining());
  }

  void refuses(String statement, String reason) {
    assertThat(hive.failure(statement)).as(statement).contains(reason);
  }

  /** The files of the file store, or the tables on a server. */
  List<Path> filesInStore() throws IOException {
    if (Store.ofThisJvm() != Store.FILES) {
      return tablesOnServer();
    }
    try (Stream<Path> files = Files.walk(hive.store())) {
      return files.filter(Files::isRegularFile).sorted().collect(Collectors.toList());
    }
  }

  private List<Path> tablesOnServer() throws IOException {
    try {
      Class<?> type = PLUGIN.loadClass("io.hiveojai.store.DocumentStore");
      Object store =
          PLUGIN
              .loadClass("io.hiveojai.store.provider.Stores")
              .getMethod("open", String.class, Configuration.class)
              .invoke(null, hive.storeUri(), new Configuration());
      return ((List<?>) type.getMethod("list").invoke(store))
          .stream().map(path -> Paths.get(path.toString())).collect(Collectors.toList());
    } catch (ReflectiveOperationException e) {
      throw new IOException(e);
    }
  }

  private static URL urlOf(Path jar) {
    try {
      return jar.toUri().toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }
}
