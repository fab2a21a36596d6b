package io.hiveojai.cli.hive;

import io.hiveojai.cli.message.ErrorMessage;
import io.hiveojai.function.IOConsumer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.DriverFactory;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.io.IOContextMap;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
import org.apache.tez.dag.api.TezException;

/** One statement that Hive compiles. For SET, ADD JAR and the like, see {@link SessionCommand}. */
final class HiveQuery implements StatementResult, AutoCloseable {
  private static final int FETCH_ROWS = 1000;
  private static final String CANCELLED = "Cancelled";

  private final IDriver driver;
  private final HiveLog log;
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile boolean cancelled;
  private boolean exhausted;

  HiveQuery(HiveConf conf, HiveLog log) {
    this.driver = DriverFactory.newDriver(conf);
    this.log = log;
  }

  void run(String sql, IOConsumer<StatementResult> reader) throws IOException {
    boolean hasRows;
    try {
      log.forgetLoggedFailure();
      // Hive keeps a failed read's state in this map, and later Tez tasks would drop their rows.
      IOContextMap.clear();
      driver.compileAndRespond(sql);
      hasRows = driver.hasResultSet();
      driver.run();
      driver.setMaxRows(FETCH_ROWS);
    } catch (CommandProcessorException | RuntimeException | Error e) {
      // Hive reports some of a user's mistakes, such as a violated constraint, as an Error.
      throw failure(e);
    }
    if (hasRows) {
      reader.accept(this);
    }
  }

  @Override
  public List<String> columns() {
    return driver.getSchema().getFieldSchemas().stream().map(FieldSchema::getName).toList();
  }

  @Override
  public List<List<ResultCell>> nextRows() throws StatementException {
    List<Object> fetched = new ArrayList<>();
    try {
      // The last call can return false and still add rows that Hive's operators had held back.
      if (!exhausted) {
        exhausted = !driver.getResults(fetched);
      }
    } catch (IOException | RuntimeException | Error e) {
      throw failure(e);
    }
    if (cancelled) {
      // Cancelling closes the reader, which Hive reports as a normal end of the rows.
      throw new StatementException(CANCELLED, null);
    }
    List<List<ResultCell>> rows = new ArrayList<>(fetched.size());
    for (Object row : fetched) {
      // Only EXPLAIN bypasses the formatter. It yields lines of text.
      rows.add(
          row instanceof CellFormatter.Row typed
              ? typed.cells()
              : List.of(ResultCell.of(row.toString())));
    }
    return rows;
  }

  /** Cancels the statement from another thread, and waits until it has ended. */
  void cancel(LocalTezSession tez) {
    cancelled = true;
    // Closing the driver blocks until a running DAG has ended, so it needs another thread.
    new Thread(driver::close, "cancel").start();
    try {
      // The kill is repeated, because Hive may be just about to submit a DAG.
      while (!closed.await(100, TimeUnit.MILLISECONDS)) {
        tez.killRunningDag();
      }
    } catch (IllegalAccessException | TezException e) {
      log.record(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private StatementException failure(Throwable thrown) {
    if (cancelled) {
      return new StatementException(CANCELLED, thrown);
    }
    log.record(thrown);
    Throwable cause =
        ErrorMessage.isOnlyLogged(thrown) ? log.loggedFailure().orElse(thrown) : thrown;
    return new StatementException(ErrorMessage.of(cause), thrown);
  }

  @Override
  public void close() {
    driver.close();
    closed.countDown();
  }
}
