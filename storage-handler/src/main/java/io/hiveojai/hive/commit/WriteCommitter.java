package io.hiveojai.hive.commit;

import io.hiveojai.compat.CurrentQuery;
import io.hiveojai.hive.plan.PlannedWrite;
import io.hiveojai.hive.plan.StatementState;
import io.hiveojai.hive.table.DocumentProperties;
import io.hiveojai.hive.write.TaskResults;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Commits all that one run of a statement has staged for one table. */
public final class WriteCommitter {
  private final PlannedWrite write;
  private final Configuration conf;
  private final TaskResults results;

  WriteCommitter(PlannedWrite write, Configuration conf) throws IOException {
    this.write = write;
    this.conf = conf;
    results = new TaskResults(write.folder(), conf);
  }

  /** Finds the write for Hive 3, whose hooks name the table but not the sink. */
  public static WriteCommitter ofCurrentQuery(Table table) throws IOException, HiveException {
    Configuration query = CurrentQuery.settings();
    String name = DocumentProperties.of(table).tableName();
    return new WriteCommitter(StatementState.plannedWrite(name, query), query);
  }

  /** Hive 4's commit. It skips a CREATE TABLE AS SELECT, whose rows the CREATE itself loads. */
  public static void commitSink(Properties sink, boolean overwrite, Configuration conf)
      throws IOException {
    String packed = sink.getProperty(PlannedWrite.KEY);
    if (packed != null || !StatementState.plannedCtas(conf).isPresent()) {
      PlannedWrite write = PlannedWrite.unpack(packed);
      if (PlannedWrite.prepared(sink, conf).isPresent()) {
        write = StatementState.plannedWrite(write.hiveName(), conf);
      }
      new WriteCommitter(write, conf).commit(overwrite);
    }
  }

  /** Commits what the tasks reported. Calling it again changes nothing. */
  public void commit(boolean overwrite) throws IOException {
    boolean hasRead = StatementState.hasRead(write.table().uuid(), conf);
    StatementState.noteCommit(conf);
    commit(modeOf(overwrite), hasRead);
  }

  /** Records what the commit must know, for a process that has no {@link StatementState}. */
  void announce(boolean overwrite) throws IOException {
    results.announce(modeOf(overwrite), StatementState.hasRead(write.table().uuid(), conf));
  }

  void commitIfAnnounced() throws IOException {
    Optional<CommitMode> mode = results.announcedMode();
    if (mode.isPresent()) {
      commit(mode.get(), results.hasRead());
    } else {
      discard();
    }
  }

  void discard() throws IOException {
    results.delete();
    write.open(conf).discard(write.id());
  }

  private void commit(CommitMode mode, boolean hasRead) throws IOException {
    if (mode == CommitMode.OVERWRITE) {
      write.table().spec().requireOverwritable();
    }
    WriteId id = hasRead ? write.id().havingRead() : write.id();
    write.open(conf).commit(id, results.stagedParts(write.hiveName()), mode);
    results.deleteQuietly();
  }

  private static CommitMode modeOf(boolean overwrite) {
    return overwrite ? CommitMode.OVERWRITE : CommitMode.UPSERT;
  }
}
