package io.hiveojai.sql;

import java.nio.file.Path;
import java.util.List;

/** A session with the plug-in added, in the database of the current test. */
public final class Hive {
  private final Sandbox sandbox;
  private final Session session;

  Hive(Sandbox sandbox, Session session) {
    this.sandbox = sandbox;
    this.session = session;
  }

  /** Runs the statements in order; the first to fail throws a {@link StatementFailure}. */
  public void run(String... statements) {
    for (String statement : statements) {
      start(statement).finish();
    }
  }

  /**
   * Returns each row's values joined by {@code " | "} and spelled as HiveServer2 spells them, with
   * {@code NULL} for null and upper-case hex for a BINARY column.
   */
  public List<String> rows(String query) {
    return start(query).rows();
  }

  /**
   * Asserts that the statement fails, at any point up to fetching its last row. Returns every
   * message in the chain of causes, those of failed tasks included, without stack frames.
   */
  public String failure(String statement) {
    return start(statement).failure();
  }

  /** Begins a statement and returns at once, so that another session can overlap it. */
  public Running start(String statement) {
    return new Running(statement, session.submit(statement));
  }

  /** Returns another session in the same database and store, with its own copy of the plug-in. */
  public Hive newSession() {
    return sandbox.connect();
  }

  public int majorVersion() {
    return SessionPool.SHARED.server().majorVersion();
  }

  public Engine engine() {
    return SetUp.engine();
  }

  /** The name of this test's database. */
  public String database() {
    return sandbox.database();
  }

  /** A folder for this test's own files, empty at first. */
  public Path scratch() {
    return sandbox.scratch();
  }

  /** What {@code ojai.store} names: a store that is empty at first. */
  public String storeUri() {
    return sandbox.storeUri();
  }

  /** The folder of the file store. */
  public Path store() {
    return sandbox.store();
  }

  /** The warehouse of all tests; this test's tables are under {@code database() + ".db"}. */
  public Path warehouse() {
    return SessionPool.SHARED.server().warehouse();
  }
}
