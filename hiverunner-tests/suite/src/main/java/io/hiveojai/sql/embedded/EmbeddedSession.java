package io.hiveojai.sql.embedded;

import io.hiveojai.sql.SetUp;
import io.hiveojai.sql.StatementFailure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hive.service.cli.CLIService;
import org.apache.hive.service.cli.HiveSQLException;
import org.apache.hive.service.cli.OperationHandle;
import org.apache.hive.service.cli.RowSet;
import org.apache.hive.service.cli.SessionHandle;

/** A HiveServer2 session, for use on the thread that made it. */
final class EmbeddedSession {
  private final LoggedFailures logged = LoggedFailures.ofThisThread();
  private final CLIService service;
  private final SessionHandle handle;
  private final LocalTez tez;
  private final CleanState clean;

  EmbeddedSession(CLIService service) {
    this.service = service;
    try {
      handle = service.openSession(System.getProperty("user.name"), "", new HashMap<>());
      fetchAll("ADD JAR " + SetUp.pluginJar().toUri());
      SessionState state = service.getSessionManager().getSession(handle).getSessionState();
      tez = new LocalTez(state);
      clean = new CleanState(state);
    } catch (HiveSQLException e) {
      throw new IllegalStateException("Cannot open a session with " + SetUp.pluginJar(), e);
    }
  }

  List<Object[]> execute(String statement) {
    tez.prepare();
    logged.clear();
    try {
      return fetchAll(statement);
    } catch (HiveSQLException | RuntimeException e) {
      throw new StatementFailure(statement, logged.explain(e), e);
    }
  }

  void reset() {
    clean.restore();
  }

  private List<Object[]> fetchAll(String statement) throws HiveSQLException {
    OperationHandle operation = service.executeStatement(handle, statement, new HashMap<>());
    try {
      List<Object[]> rows = new ArrayList<>();
      boolean more = operation.hasResultSet();
      while (more) {
        RowSet batch = service.fetchResults(operation);
        // The iterator reuses its array.
        batch.forEach(row -> rows.add(row.clone()));
        more = batch.numRows() > 0;
      }
      return rows;
    } finally {
      service.closeOperation(operation);
    }
  }
}
