package io.hiveojai.hive.plan;

import io.hiveojai.hive.commit.MapReduceCommitter;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.hive.write.Destination;
import io.hiveojai.hive.write.ReadCheck;
import io.hiveojai.hive.write.RowEditor;
import io.hiveojai.hive.write.TaskAttempt;
import io.hiveojai.hive.write.TaskResult;
import io.hiveojai.hive.write.TaskResults;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.read.Split;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** All that one run of a statement writes to one table, as any of its processes sees it. */
public final class PlannedWrite implements Destination {
  /** The table property of a sink that holds the plan. */
  public static final String KEY = "hiveojai.write";

  private static final String TOKEN_NOTE = "write.token";
  private static final String QUERY_NOTE = "write.query";
  private static final String SCRATCH_NOTE = "write.scratch";
  private static final String RECORDS_NOTE = "write.records.scans";
  private static final String SINK_NOTE = "write.sink";
  private static final String EFFECT_NOTE = "write.effect";

  private final PlannedTable planned;
  private final Configuration conf;
  private final WriteId id;
  private final TaskResults ledger;

  public PlannedWrite(PlannedTable planned, Configuration conf) throws IOException {
    this.planned = planned;
    this.conf = new Configuration(conf);
    this.conf.set(DocumentStore.SCRATCH, planned.note(SCRATCH_NOTE));
    id = new WriteId(UUID.fromString(planned.note(TOKEN_NOTE)), planned.version());
    ledger = new TaskResults(TaskResults.folderOf(id.uuid(), planned.note(SCRATCH_NOTE)), conf);
  }

  /** Plans a new write, or refuses it if Hive would never commit it as a whole. */
  public static PlannedTable plan(PlannedTable table, Configuration conf) throws IOException {
    MapReduceCommitter.requireCommittable(table.spec().hiveName(), conf);
    return named(table.withNote(SCRATCH_NOTE, TaskResults.scratchSpace(conf)), conf);
  }

  /** Gives a write a new identity, as one of the running statement. */
  public static PlannedTable named(PlannedTable write, Configuration conf) throws IOException {
    return write
        .withNote(TOKEN_NOTE, UUID.randomUUID().toString())
        .withNote(QUERY_NOTE, StatementState.queryId(conf));
  }

  /** The sink's plan, if an earlier statement made it: the PREPARE of the running EXECUTE. */
  public static Optional<PlannedTable> prepared(Properties sink, Configuration conf)
      throws IOException {
    String packed = sink.getProperty(KEY);
    return packed == null
        ? Optional.empty()
        : Optional.of(PlannedTable.unpack(packed))
            .filter(write -> !write.note(QUERY_NOTE).equals(StatementState.queryId(conf)));
  }

  /** Makes one INSERT clause, given by its table properties, a part of a planned write. */
  public static void addSink(PlannedTable write, SinkOperation effect, Properties sink)
      throws IOException {
    // Parts take effect in the order of their sinks' names, and deletions must come first.
    String name = (effect.deletes() ? "0-" : "1-") + UUID.randomUUID();
    sink.setProperty(
        KEY, write.withNote(SINK_NOTE, name).withNote(EFFECT_NOTE, effect.pack()).pack());
  }

  /** Makes the write depend on what the statement's scans read of its own documents. */
  public static PlannedTable recordingScans(PlannedTable write, Configuration statement)
      throws IOException {
    write.open(statement).recordScans(new PlannedWrite(write, statement).id, statement);
    return write.withNote(RECORDS_NOTE, "");
  }

  public static boolean recordsScans(PlannedTable write) {
    return write.hasNote(RECORDS_NOTE);
  }

  /** Of the sink with these table properties. */
  public static SinkOperation effectOf(TableProperties sink) throws IOException {
    String packed = sink.asMap().get(KEY);
    return packed == null
        ? SinkOperation.REPLACE
        : SinkOperation.unpack(PlannedTable.unpack(packed).note(EFFECT_NOTE));
  }

  /** The write that a sink belongs to. */
  public static PlannedWrite of(Properties sink, Configuration conf) throws IOException {
    String packed = sink.getProperty(KEY);
    if (packed == null) {
      throw new IOException(
          "Cannot write a document table without its storage handler. Create it with STORED BY.");
    }
    return new PlannedWrite(PlannedTable.unpack(packed), conf);
  }

  /** Hive 4's commit of a table. A table made from a query gets its rows when it is created. */
  public static void publish(Properties sink, CommitMode mode, Configuration conf)
      throws IOException {
    Optional<PlannedTable> prepared = prepared(sink, conf);
    if (prepared.isPresent()) {
      new PlannedWrite(StatementState.plannedWrite(prepared.get().spec().hiveName(), conf), conf).publish(mode);
    } else if (sink.getProperty(KEY) != null || !StatementState.plannedSpool(conf).isPresent()) {
      of(sink, conf).publish(mode);
    }
  }

  @Override
  public DocumentWriter stage(TableSpec spec) throws IOException {
    DocumentTable table = planned.open(conf);

    SinkOperation effect = SinkOperation.unpack(planned.note(EFFECT_NOTE));
    if (effect.takesIdsAlone() && !effect.checked().isEmpty()) {
      ReadCheck check = new ReadCheck(spec, effect);
      return effect.deletes() ? table.stageDeletions(id, check) : table.stageChecks(id, check);
    }
    if (effect.deletes()) {
      return table.stageDeletions(id);
    }
    return effect.edits()
        ? table.stageEdits(id, spec.fields(), new RowEditor(spec, effect))
        : table.stage(id, spec.fields());
  }

  public StagedPart compact(Split split, Runnable heartbeat) throws IOException {
    return planned.open(conf).compact(id, split, heartbeat);
  }

  @Override
  public void report(TaskAttempt attempt, long rows, @Nullable StagedPart part) throws IOException {
    ledger.add(new TaskResult(attempt, rows, part));
  }

  /** Tells {@link MapReduceCommitter} that the statement is about to run. */
  public void announce(CommitMode mode) throws IOException {
    if (StatementState.hasRead(planned.uuid(), conf)) {
      ledger.noteRead();
    }
    ledger.announce(mode);
  }

  public void publishIfAnnounced() throws IOException {
    Optional<CommitMode> mode = ledger.announcedMode();
    if (mode.isPresent()) {
      publish(mode.get(), ledger.hasRead());
    } else {
      discard();
    }
  }

  /** Commits what the tasks reported. Calling it again changes nothing. */
  public void publish(CommitMode mode) throws IOException {
    publish(mode, StatementState.hasRead(planned.uuid(), conf));
  }

  private void publish(CommitMode mode, boolean hasRead) throws IOException {
    if (mode == CommitMode.OVERWRITE) {
      planned.spec().requireOverwritable();
    }
    planned
        .open(conf)
        .commit(
            hasRead ? id.havingRead() : id,
            TaskResult.choose(ledger.receipts(), planned.spec().hiveName()),
            mode);
    ledger.tidyUp();
  }

  public void discard() throws IOException {
    ledger.delete();
    planned.open(conf).discard(id);
  }

  @Override
  public String sink() {
    return planned.note(SINK_NOTE);
  }
}
