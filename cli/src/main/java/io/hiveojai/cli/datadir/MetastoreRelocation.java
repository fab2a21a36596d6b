package io.hiveojai.cli.datadir;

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
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Rewrites the metastore's absolute paths after the data directory has been moved or copied. The
 * recorded path of the warehouse tells where the directory was. This runs as one Derby transaction
 * before Hive starts, because Hive would move files when some of these paths change.
 */
public final class MetastoreRelocation {
  private static final String WAREHOUSE = "/warehouse";
  private static final String DEFAULT_STORE = "warehouse/" + DocumentStore.DEFAULT_FOLDER;

  /** A local path after any "file:", which in turn may follow the name of an OJAI driver. */
  private static final Pattern LOCAL =
      Pattern.compile("(?s)((?:ojai:[^:/]+:)?(?:file:(?://)?)?)(/.*)");

  /** The columns of the metastore's schema that hold locations, as TABLE.COLUMN. */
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

  MetastoreRelocation(Path from, Path to) {
    this.from = from;
    this.to = to;
  }

  public static void applyTo(DataDirectory data) throws SQLException {
    if (!Files.exists(data.root().resolve("metastore/service.properties"))) {
      return;
    }
    try (Connection metastore = DriverManager.getConnection("jdbc:derby:metastore")) {
      applyTo(metastore, data.root());
    }
  }

  static void applyTo(Connection metastore, Path root) throws SQLException {
    String warehouse = recordedWarehouse(metastore).replaceFirst("^file:(//)?", "");
    if (!warehouse.endsWith(WAREHOUSE)) {
      return;
    }
    metastore.setAutoCommit(false);
    try {
      Set<Path> formerRoots = otherFormerRoots(metastore, root);
      formerRoots.add(Path.of(warehouse).resolve("..").normalize());
      formerRoots.remove(root);
      for (Path formerRoot : formerRoots) {
        new MetastoreRelocation(formerRoot, root).rewrite(metastore);
      }
      metastore.commit();
    } finally {
      metastore.rollback();
    }
  }

  /**
   * Finds former locations that the warehouse's path does not reveal. The first release did not
   * rewrite paths after a move, but recorded the new location in the stores of new tables. A store
   * counts as such a location if the folder with its table's UUID is in this data directory.
   */
  private static Set<Path> otherFormerRoots(Connection metastore, Path root) throws SQLException {
    Set<Path> formerRoots = new LinkedHashSet<>();
    Path store = root.resolve(DEFAULT_STORE);
    if (!exists(metastore, "TABLE_PARAMS") || !Files.isDirectory(store)) {
      return formerRoots;
    }
    Map<String, Path> rootByFolder = new HashMap<>();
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
          rootByFolder.put("@" + tables.getString(2), other.resolve("../..").normalize());
        }
      }
    }
    if (!rootByFolder.isEmpty()) {
      try (Stream<Path> files = Files.walk(store)) {
        files
            .filter(Files::isDirectory)
            .map(folder -> rootByFolder.get(folder.getFileName().toString()))
            .filter(Objects::nonNull)
            .forEach(formerRoots::add);
      } catch (IOException | UncheckedIOException e) {
        throw new SQLException("Cannot list the tables in " + store + ".", e);
      }
    }
    return formerRoots;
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
      // The new directory is inside the old one, and this path has already been rewritten.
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
  private static String recordedWarehouse(Connection metastore) throws SQLException {
    if (!exists(metastore, "CTLGS")) {
      return "";
    }
    try (Statement statement = metastore.createStatement();
        ResultSet rows =
            statement.executeQuery(select("CTLGS", "LOCATION_URI", "\"NAME\" = 'hive'"))) {
      return rows.next() ? rows.getString(1) : "";
    }
  }

  private static String select(String table, String column, String condition) {
    return String.format("SELECT \"%s\" FROM APP.%s WHERE %s", column, table, condition);
  }

  /** Hive creates each table of the metastore only when it first needs it. */
  private static boolean exists(Connection metastore, String table) throws SQLException {
    try (ResultSet found = metastore.getMetaData().getTables(null, "APP", table, null)) {
      return found.next();
    }
  }
}
