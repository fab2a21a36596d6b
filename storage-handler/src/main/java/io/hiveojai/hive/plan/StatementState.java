package io.hiveojai.hive.plan;

import io.hiveojai.compat.CurrentQuery;
import io.hiveojai.hive.table.TableAddress;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.store.TableVersion;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/**
 * What all scans and sinks of one statement share. Hive makes a new handler for each of them and
 * offers no place for such state, so it is kept here, under the statement's query id.
 */
public final class StatementState {
  /** A setting that holds the query's id once it has state here, so that lost state is noticed. */
  private static final String PLANNED = "hiveojai.planned.query";

  /** Keyed by the statement's own settings, so an entry lives as long as Hive holds those. */
  private static final Map<Configuration, StatementState> LIVE = new WeakHashMap<>();

  /** The planned writes, by the name of the Hive table. */
  final Map<String, PlannedWrite> writes = new ConcurrentHashMap<>();

  /** The clauses of an UPDATE, a DELETE or a MERGE, by the name of its target. */
  final Map<String, ChangeClauses> changes = new ConcurrentHashMap<>();

  final Set<UUID> tablesRead = ConcurrentHashMap.newKeySet();

  /** If Hive plans the sink twice, the later plan replaces the first, as Hive runs that one. */
  volatile @Nullable PlannedCtas ctas;

  private final String queryId;
  private final Map<UUID, Long> versions = new HashMap<>();
  private @Nullable Object compilation;

  /** What {@link #latestOf} has found, by address, and the compilation in which it did. */
  private final Map<String, TableVersion> found = new HashMap<>();

  private @Nullable Object foundIn;
  private boolean hasCommitted;

  private StatementState(String queryId) {
    this.queryId = queryId;
  }

  static StatementState compiling(Configuration query) throws IOException {
    if (SessionState.get() == null) {
      return new StatementState("");
    }
    StatementState statement = findOrStart(query);
    statement.enter(CurrentQuery.compilation());
    return statement;
  }

  /** {@code query} must be the statement's own settings, not a job's copy of them. */
  static StatementState findOrStart(Configuration query) throws IOException {
    synchronized (LIVE) {
      StatementState known = running(query);
      StatementState statement = known == null ? new StatementState(CurrentQuery.id(query)) : known;
      LIVE.put(query, statement);
      query.set(PLANNED, statement.queryId);
      return statement;
    }
  }

  /**
   * A re-execution keeps the query id but compiles anew, and must not inherit what the failed run
   * staged. The set of tables that were read is kept, so a mistake here cannot turn the conflict
   * check off.
   */
  private synchronized void enter(@Nullable Object current) {
    if (compilation != current) {
      compilation = current;
      versions.clear();
      writes.clear();
      changes.clear();
    }
  }

  /**
   * The document table at an address and its latest version, as the running statement first found
   * them. Hive asks several times while it plans, and on an object store each answer is slow.
   */
  public static TableVersion latestOf(TableAddress address, Configuration conf)
      throws IOException, HiveException {
    Object compilation = CurrentQuery.compilation();
    return compilation == null
        ? address.findLatest(conf)
        : findOrStart(CurrentQuery.settings()).latestOf(address, compilation, conf);
  }

  @SuppressWarnings("ReferenceEquality")
  private synchronized TableVersion latestOf(
      TableAddress address, Object current, Configuration conf) throws IOException {
    if (foundIn != current) {
      foundIn = current;
      found.clear();
      hasCommitted = false;
    }
    TableVersion latest = found.get(address.toString());
    if (latest == null) {
      latest = address.findLatest(conf);
      found.put(address.toString(), latest);
    } else if (hasCommitted) {
      latest = new TableVersion(latest.table, address.open(latest.table, conf).lastSeenVersion());
    }
    address.requireOwn(latest.table);
    return latest;
  }

  /** Makes {@link #latestOf} see the new version, for the statistics that Hive takes afterwards. */
  public static void noteCommit(Configuration conf) throws IOException {
    StatementState statement = running(conf);
    if (statement != null) {
      synchronized (statement) {
        statement.hasCommitted = true;
      }
    }
  }

  /** The write to a table that the running statement planned. */
  public static PlannedWrite plannedWrite(String hiveName, Configuration conf) throws IOException {
    StatementState statement = running(conf);
    PlannedWrite write = statement == null ? null : statement.writes.get(hiveName);
    if (write == null) {
      throw new IOException(
          "Cannot write table " + hiveName + ": this session did not plan the statement.");
    }
    return write;
  }

  /** Empty unless the running statement creates a table from a query. */
  public static Optional<PlannedCtas> plannedCtas(Configuration conf) throws IOException {
    return Optional.ofNullable(running(conf)).map(statement -> statement.ctas);
  }

  /**
   * Whether what the running statement writes may depend on a document table's contents. If the
   * statement is not known here, the answer is yes.
   */
  public static boolean hasRead(UUID table, Configuration conf) throws IOException {
    StatementState statement = running(conf);
    return statement == null || statement.tablesRead.contains(table);
  }

  /** Whether the running statement is a MERGE into the table. */
  public static boolean mergesInto(String hiveName, Configuration conf) throws IOException {
    return Optional.ofNullable(running(conf))
        .map(statement -> statement.changes.get(hiveName))
        .filter(ChangeClauses::isMerge)
        .isPresent();
  }

  /** Null if the statement has planned no scan or sink of a document table. */
  private static @Nullable StatementState running(Configuration conf) throws IOException {
    String id = CurrentQuery.id(conf);
    synchronized (LIVE) {
      for (StatementState statement : LIVE.values()) {
        if (statement.queryId.equals(id)) {
          return statement;
        }
      }
    }
    if (id.equals(conf.get(PLANNED))) {
      throw new IOException(
          "Cannot finish the statement: it was planned with another copy of hive-ojai.jar, as"
              + " happens if the JAR is deleted and added while it runs. Run it again.");
    }
    return null;
  }

  /** Every table over the same documents gets the same version, so a query reads one snapshot. */
  synchronized PlannedTable pin(TableSpec spec, TableVersion latest) throws IOException {
    return PlannedTable.of(
        spec, latest.table, versions.computeIfAbsent(latest.table, table -> latest.version));
  }
}
