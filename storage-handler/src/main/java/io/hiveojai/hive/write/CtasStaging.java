package io.hiveojai.hive.write;

import io.hiveojai.hive.plan.StatementState;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.provider.Stores;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The documents of a CREATE TABLE AS SELECT. Hive runs the query before it creates the table, and
 * tells a handler of no failure. So tasks write a table in the session's scratch space, and the
 * real store is not touched until the query has succeeded.
 */
public final class CtasStaging implements Destination {
  /** The table property of the sink that holds the spool's folder. */
  public static final String KEY = "hiveojai.spool";

  private static final TablePath DRAFT = TablePath.parse("/draft");
  private static final WriteId WRITE = new WriteId(new UUID(0, 0), 0);

  private final Path folder;
  private final Configuration conf;
  private final TaskResults ledger;

  CtasStaging(String folder, Configuration conf) throws IOException {
    this.folder = new Path(folder);
    this.conf = conf;
    ledger = new TaskResults(this.folder, conf);
  }

  /** Gives the sink a spool of its own, and returns its folder. Writes nothing. */
  public static String plan(Properties sink, Configuration conf) throws IOException {
    String folder = TaskResults.folderOf(UUID.randomUUID(), TaskResults.scratchSpace(conf)).toString();
    try {
      Stores.open(folder, conf).requireWritable();
    } catch (IOException e) {
      throw new IOException(
          String.format(
              "Cannot create table %s from a query: its rows would wait in Hive's scratch folder"
                  + " %s, which is neither on HDFS nor on local disk. Use CREATE TABLE and then"
                  + " INSERT, or change hive.exec.scratchdir.",
              TableProperties.of(sink).tableName(), new Path(folder).getParent()),
          e);
    }
    sink.setProperty(KEY, folder);
    return folder;
  }

  /** The running statement's spool, if it creates a table from a query. */
  public static Optional<CtasStaging> ofStatement(Configuration conf) throws IOException {
    Optional<String> folder = StatementState.plannedSpool(conf);
    return folder.isPresent() ? Optional.of(new CtasStaging(folder.get(), conf)) : Optional.empty();
  }

  @Override
  public String sink() {
    return folder.getName();
  }

  @Override
  public DocumentWriter stage(TableSpec spec) throws IOException {
    return draft(spec).stage(WRITE, spec.fields());
  }

  @Override
  public void report(TaskAttempt attempt, long rows, @Nullable StagedPart part) throws IOException {
    ledger.add(new TaskResult(attempt, rows, part));
  }

  /** The table of all that the tasks reported. Asking again gives the same. */
  public DocumentTable rows(TableSpec spec) throws IOException {
    // First, as this notices a scratch folder that is gone, which the draft would make anew.
    List<StagedPart> parts = TaskResult.choose(ledger.receipts(), spec.hiveName());
    DocumentTable draft = draft(spec);
    draft.commit(WRITE, parts, CommitMode.UPSERT);
    return draft;
  }

  /** Made by whichever task comes first. */
  private DocumentTable draft(TableSpec spec) throws IOException {
    DocumentStore store = Stores.open(folder.toString(), conf);
    store.create(DRAFT, spec.idType(), spec.fields(), spec.options().withoutSplits());
    return store
        .open(DRAFT)
        .orElseThrow(
            () ->
                new IOException(
                    "Cannot create table "
                        + spec.hiveName()
                        + ": "
                        + folder
                        + " was deleted meanwhile."));
  }

  /**
   * Only for a table that the metastore has accepted: after a failure its client may try again, and
   * Hive deletes the spool with the session. Never fails.
   */
  public void delete() {
    ledger.tidyUp();
  }
}
