package io.hiveojai.cli.hive;

import com.google.common.reflect.Reflection;
import io.hiveojai.cli.datadir.DataDirectory;
import io.hiveojai.cli.datadir.MetastoreRelocation;
import io.hiveojai.cli.message.ErrorMessage;
import io.hiveojai.function.IOConsumer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.hive.common.io.SessionStream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.ql.ddl.DDLSemanticAnalyzerFactory;
import org.apache.hadoop.hive.ql.ddl.DDLTask;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.processors.AddResourceProcessor;
import org.apache.hadoop.hive.ql.processors.CommandProcessor;
import org.apache.hadoop.hive.ql.processors.CommandProcessorFactory;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/**
 * One Hive session, driven as HiveServer2 drives it but without the server. A process can start
 * only one, and must use it from the thread that started it.
 */
public final class EmbeddedHive implements AutoCloseable {
  private static final String DERBY_SHUT_DOWN = "XJ015";

  private final SessionState session;
  private final HiveLog log;
  private final AddedResources resources;
  private final LocalTezSession tez;
  private volatile @Nullable HiveQuery running;

  private EmbeddedHive(SessionState session, HiveLog log, Path scratch) throws IOException {
    this.session = session;
    this.log = log;
    this.resources = new AddedResources(session, scratch);
    this.tez = new LocalTezSession(session);
    session.setTezSession(tez);
  }

  public static EmbeddedHive start(
      DataDirectory data, Map<String, String> settings, Map<String, String> variables)
      throws IOException {
    // Libraries read these once, when their classes load.
    System.setProperty("java.io.tmpdir", data.scratch().toString());
    System.setProperty("derby.system.home", data.root().toString());
    System.setProperty("derby.stream.error.file", data.logs().resolve("derby.log").toString());
    HiveLog log = HiveLog.divertTo(data.logs());
    try {
      SessionState session =
          new SessionState(HiveSettings.load(data, settings), System.getProperty("user.name"));
      // Selects HiveServer2's results over the old CLI's: unpadded, and safe for any character.
      session.setIsHiveServerQuery(true);
      session.setHiveVariables(new TreeMap<>(variables));
      session.out = new SessionStream(System.out);
      session.err = session.out;
      session.info = session.out;
      SessionState.start(session);
      new Thread(EmbeddedHive::loadCompiler, "load compiler").start();
      MetastoreRelocation.applyTo(data);
      // Opens the metastore, so that its failure is not blamed on the first statement.
      Hive.get(session.getConf()).getMSC();
      return new EmbeddedHive(session, log, data.scratch());
    } catch (HiveException | MetaException | SQLException | RuntimeException e) {
      log.record(e);
      throw new IOException("Cannot start Hive in " + data.root() + ": " + ErrorMessage.of(e), e);
    }
  }

  /** These classes scan Hive's JAR as they load, which another core does as the metastore opens. */
  private static void loadCompiler() {
    Reflection.initialize(DDLSemanticAnalyzerFactory.class, DDLTask.class);
  }

  /** Runs one statement, and calls the reader if it is of a kind that has rows. */
  public void execute(String sql, IOConsumer<StatementResult> reader) throws IOException {
    String[] words = sql.split("\\s+", -1);
    CommandProcessor processor = processorFor(words);
    if (processor == null) {
      query(sql, reader);
      return;
    }
    SessionCommand command = new SessionCommand(session, processor);
    String arguments = sql.substring(words[0].length()).strip();
    if (processor instanceof AddResourceProcessor) {
      command.run(resources.unquote(arguments), reader);
      resources.addJarsToTez();
    } else {
      command.run(arguments, reader);
    }
  }

  private @Nullable CommandProcessor processorFor(String[] words) throws StatementException {
    try {
      return CommandProcessorFactory.getForHiveCommand(words, session.getConf());
    } catch (SQLException e) {
      throw new StatementException(ErrorMessage.of(e), e);
    }
  }

  private void query(String sql, IOConsumer<StatementResult> reader) throws IOException {
    try (HiveQuery query = new HiveQuery(session.getConf(), log)) {
      running = query;
      query.run(sql, reader);
    } finally {
      running = null;
    }
  }

  /** Makes the running statement, if any, fail. May be called from any other thread. */
  public void cancel() {
    HiveQuery query = running;
    if (query != null) {
      query.cancel(tez);
    }
  }

  public String database() {
    return session.getCurrentDatabase();
  }

  /** The column names of each table in the current database. */
  public Map<String, List<String>> tables() throws StatementException {
    try {
      Map<String, List<String>> tables = new TreeMap<>();
      for (Table table : Hive.get(session.getConf()).getAllTableObjects(database())) {
        tables.put(
            table.getTableName(), table.getAllCols().stream().map(FieldSchema::getName).toList());
      }
      return tables;
    } catch (HiveException e) {
      throw new StatementException(ErrorMessage.of(e), e);
    }
  }

  @Override
  public void close() throws IOException {
    session.close();
    Hive.closeCurrent();
    try {
      // A clean shutdown spares the next start a recovery. Derby reports success by throwing.
      DriverManager.getConnection("jdbc:derby:;shutdown=true").close();
    } catch (SQLException e) {
      if (!DERBY_SHUT_DOWN.equals(e.getSQLState())) {
        throw new IOException("Cannot close the metastore: " + ErrorMessage.of(e), e);
      }
    }
  }
}
