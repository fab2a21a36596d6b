package io.hiveojai.sql.embedded;

import io.hiveojai.sql.SetUp;
import io.hiveojai.sql.StatementFailure;
import io.hiveojai.sql.Store;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;

/** A Hive session, for use on the thread that made it. */
final class EmbeddedSession {
  private final LoggedFailures logged = LoggedFailures.ofThisThread();
  private final Statements statements;
  private final LocalTez tez;
  private final CleanState clean;

  EmbeddedSession(Callable<Statements> opener) {
    try {
      statements = opener.call();
      for (Path jar : Store.ofThisJvm().jars()) {
        statements.fetchAll("ADD JAR " + jar.toUri());
      }
    } catch (Exception e) {
      throw new IllegalStateException("Cannot open a session with " + SetUp.pluginJar(), e);
    }
    tez = new LocalTez(statements.state());
    clean = new CleanState(statements.state());
  }

  List<Object[]> execute(String statement) {
    tez.prepare();
    logged.clear();
    try {
      return statements.fetchAll(statement);
    } catch (Exception e) {
      throw new StatementFailure(statement, logged.explain(e), e);
    }
  }

  void reset() {
    clean.restore();
  }
}
