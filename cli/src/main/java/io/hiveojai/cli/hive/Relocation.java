package io.hiveojai.cli.hive;

import io.hiveojai.store.DocumentStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Makes a data directory that was copied or moved refer to itself. Hive's catalog holds absolute
 * paths, among them that of the warehouse, which tells where the directory was. The paths are
 * rewritten in one transaction before Hive starts, as Hive would move files along with some.
 */
final class Relocation {
  private static final String WAREHOUSE = "/warehouse";
  private static final String DEFAULT_STORE = "warehouse/" + DocumentStore.DEFAULT_FOLDER;

  /** A local path after any "file:", which in turn may follow the name of an OJAI driver. */
  private static final Pattern LOCAL =
      Pattern.compile("(?s)((?:ojai:[^:/]+:)?(?:file:(?://)?)?)(/.*)");

  /** The columns of the metastore's schema that hold locations, each after its table. */
  private static final List<String> LOCATIONS =
      List.of(
          "CTLGS.LOCATION_URI",
          "DBS.DB_LOCATION_URI",
          "DBS.DB_MANAGED_LOCATION_URI",
          "SDS.LOCATION",
          "SKEWED_COL_VALUE_LOC_MAP.LOCATION",
          "FUNC_RU.RESOURCE_URI");

  private static final List<String> PROPERTY_TABLES =
      List.of("TABLE_PARAMS", "PARTITION_PARAMS", "SD_PARAMS", "SERDE_PARAMS");

  /** Other properties may only look like locations, as a document table's path does. */
  private static final String LOCATION_PROPERTIES = "('ojai.store', 'avro.schema.url')";

  private final Path from;
  private final Path to;

  Relocation(Path from, Path to) {
    this.from = from;
    this.to = to;
  }

  static void applyTo(DataDirectory data) throws SQLException {
    if (!Files.exists(data.root().resolve("metastore/service.properties"))) {
      return;
    }
    try (Connection metastore = DriverManager.getConnection("jdbc:derby:metastore")) {
      applyTo(metastore, data.root());
    }
  }

  static void applyTo(Connection metastore, Path root) throws SQLException {
    String warehouse = recordedWarehouse(metastore).orElse("").replaceFirst("^file:(//)?", "");
    if (!warehouse.endsWith(WAREHOUSE)) {
      return;
    }
    metastore.setAutoCommit(false);
    try {
      Set<Path> places = laterPlaces(metastore, root);
      places.add(Path.of(warehouse).resolve("..").normalize());
      places.remove(root);
      for (Path place : places) {
        new Relocation(place, root).rewrite(metastore);
      }
      metastore.commit();
    } finally {
      metastore.rollback();
    }
  }

  /**
   * The first release left the catalog as it was after a move, and then recorded the stores of new
   * tables at the new place. Such a place shows in a table whose files are in this directory too.
   */
  private static Set<Path> laterPlaces(Connection metastore, Path root) throws SQLException {
    Set<Path> places = new LinkedHashSet<>();
    Path store = root.resolve(DEFAULT_STORE);
    if (!exists(metastore, "TABLE_PARAMS") || !Files.isDirectory(store)) {
      return places;
    }
    Map<String, Path> placeByFolder = new HashMap<>();
    try (Statement statement = metastore.createStatement();
        ResultSet tables =
            statement.executeQuery(
                "SELECT s.PARAM_VALUE, u.PARAM_VALUE FROM APP.TABLE_PARAMS s JOIN APP.TABLE_PARAMS"
                    + " u ON s.TBL_ID = u.TBL_ID WHERE s.PARAM_KEY = 'ojai.store' AND u.PARAM_KEY ="
                    + " 'ojai.table.uuid'")) {
      while (tables.next()) {
        Matcher local = LOCAL.matcher(tables.getString(1));
        Path other = local.matches() ? Path.of(local.group(2)) : store;
        if (!other.equals(store) && other.endsWith(DEFAULT_STORE)) {
          placeByFolder.put("@" + tables.getString(2), other.resolve("../..").normalize());
        }
      }
    }
    if (!placeByFolder.isEmpty()) {
      try (Stream<Path> files = Files.walk(store)) {
        files
            .filter(Files::isDirectory)
            .map(folder -> placeByFolder.get(folder.getFileName().toString()))
            .filter(Objects::nonNull)
            .forEach(places::add);
      } catch (IOException | UncheckedIOException e) {
        throw new SQLException("Cannot list the tables in " + store + ".", e);
      }
    }
    return places;
  }

  private void rewrite(Connection metastore) throws SQLException {
    for (String location : LOCATIONS) {
      String[] names = location.split("\\.", -1);
      rewrite(metastore, names[0], names[1], "1 = 1");
    }
    for (String table : PROPERTY_TABLES) {
      rewrite(metastore, table, "PARAM_VALUE", "PARAM_KEY IN " + LOCATION_PROPERTIES);
    }
  }

  private void rewrite(Connection metastore, String table, String column, String condition)
      throws SQLException {
    if (!exists(metastore, table)) {
      return;
    }
    try (Statement statement =
            metastore.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE);
        ResultSet rows = statement.executeQuery(select(table, column, condition))) {
      while (rows.next()) {
        String old = rows.getString(1);
        String moved = old == null ? null : relocate(old);
        if (!Objects.equals(old, moved)) {
          rows.updateString(1, moved);
          rows.updateRow();
        }
      }
    }
  }

  /** The location in the new directory, or the same one if it lies outside the old. */
  String relocate(String location) {
    Matcher local = LOCAL.matcher(location);
    if (!local.matches()) {
      return location;
    }
    Path path = Path.of(local.group(2)).normalize();
    if (path.startsWith(to) && to.startsWith(from) && path.startsWith(to.resolve("warehouse"))) {
      // The directory lies inside an earlier place of its own, and this path has been moved.
      return location;
    }
    Path old = from;
    if (!path.startsWith(old)) {
      // One of the two may have been named through a link.
      path = withoutLinks(path);
      old = withoutLinks(old);
    }
    return path.startsWith(old) ? local.group(1) + to.resolve(old.relativize(path)) : location;
  }

  /** Resolves the links in the part of a path that exists. */
  private static Path withoutLinks(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException absent) {
      Path parent = path.getParent();
      return parent == null ? path : withoutLinks(parent).resolve(path.getFileName());
    }
  }

  /** Empty if Hive has not yet finished its first start. */
  private static Optional<String> recordedWarehouse(Connection metastore) throws SQLException {
    if (!exists(metastore, "CTLGS")) {
      return Optional.empty();
    }
    try (Statement statement = metastore.createStatement();
        ResultSet rows =
            statement.executeQuery(select("CTLGS", "LOCATION_URI", "\"NAME\" = 'hive'"))) {
      return rows.next() ? Optional.of(rows.getString(1)) : Optional.empty();
    }
  }

  private static String select(String table, String column, String condition) {
    return String.format("SELECT \"%s\" FROM APP.%s WHERE %s", column, table, condition);
  }

  /** Hive makes each of its tables when it first needs it. */
  private static boolean exists(Connection metastore, String table) throws SQLException {
    try (ResultSet found = metastore.getMetaData().getTables(null, "APP", table, null)) {
      return found.next();
    }
  }
}
