package io.hiveojai.hive.plan;

import io.hiveojai.compat.CurrentQuery;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.store.DocumentTable;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/**
 * What all scans and sinks of one statement share. Hive makes a new handler for each of them and
 * offers no place for such state, so it is kept here, under the statement's query id.
 */
public final class StatementState {
  /** A setting that holds the query's id once it has state here, so that lost state is noticed. */
  private static final String PLANNED = "hiveojai.planned.query";

  /**
   * Keyed by the statement's own copy of the settings, so an entry lives as long as Hive holds
   * that.
   */
  private static final Map<Configuration, StatementState> LIVE = new WeakHashMap<>();

  private final String queryId;
  private final Map<UUID, Long> versions = new HashMap<>();
  private final Map<String, PlannedWrite> writes = new HashMap<>();
  private final Set<UUID> read = new HashSet<>();
  private final Map<String, ChangeClauses> changes = new HashMap<>();
  private @Nullable Object compilation;
  private volatile @Nullable String ctasFolder;

  private StatementState(String queryId) {
    this.queryId = queryId;
  }

  /** The statement being compiled. */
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
      StatementState found = running(query);
      StatementState statement = found == null ? new StatementState(CurrentQuery.id(query)) : found;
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

  /** The write to a table that the running statement planned. */
  public static PlannedWrite plannedWrite(String hiveName, Configuration conf) throws IOException {
    StatementState statement = running(conf);
    PlannedWrite write = statement == null ? null : statement.write(hiveName);
    if (write == null) {
      throw new IOException(
          "Cannot write table " + hiveName + ": this session did not plan the statement.");
    }
    return write;
  }

  /** The folder of the running statement's rows, if it creates a table from a query. */
  public static Optional<String> plannedCtasFolder(Configuration conf) throws IOException {
    return Optional.ofNullable(running(conf)).map(statement -> statement.ctasFolder);
  }

  /**
   * Whether what the running statement writes may depend on a document table's contents. If the
   * statement is not known here, the answer is yes.
   */
  public static boolean hasRead(UUID table, Configuration conf) throws IOException {
    StatementState statement = running(conf);
    return statement == null || statement.reads(table);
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
  synchronized PlannedTable pin(TableSpec spec, DocumentTable table) throws IOException {
    Long version = versions.get(table.uuid());
    if (version == null) {
      version = table.version();
      versions.put(table.uuid(), version);
    }
    return PlannedTable.of(spec, table.uuid(), version);
  }

  synchronized @Nullable PlannedWrite write(String hiveName) {
    return writes.get(hiveName);
  }

  /** When Hive plans a statement's sink twice, it runs the later plan. */
  void setCtasFolder(String folder) {
    ctasFolder = folder;
  }

  synchronized void addRead(UUID table) {
    read.add(table);
  }

  private synchronized boolean reads(UUID table) {
    return read.contains(table);
  }

  /** Null unless the statement is an UPDATE, a DELETE or a MERGE of the table. */
  synchronized @Nullable ChangeClauses changeOf(String hiveName) {
    return changes.get(hiveName);
  }

  synchronized void addChange(String hiveName, ChangeClauses clauses) {
    changes.put(hiveName, clauses);
  }

  synchronized void addWrite(PlannedWrite write) {
    writes.put(write.hiveName(), write);
  }
}
