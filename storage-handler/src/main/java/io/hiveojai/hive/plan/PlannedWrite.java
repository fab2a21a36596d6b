package io.hiveojai.hive.plan;

import io.hiveojai.compat.CurrentQuery;
import io.hiveojai.compat.JobSettings;
import io.hiveojai.compat.StatementText;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/**
 * The plan of all that one run of a statement writes to one table. Each of its sinks carries a
 * copy, with the sink's own name and operation added.
 */
public final class PlannedWrite {
  /** The table property of a sink that holds the plan. */
  public static final String KEY = "hiveojai.write";

  private static final String TOKEN_NOTE = "write.token";
  private static final String QUERY_NOTE = "write.query";
  private static final String SCRATCH_NOTE = "write.scratch";
  private static final String RECORDS_NOTE = "write.records.scans";
  private static final String OVERWRITES_NOTE = "write.overwrites";
  private static final String SINK_NOTE = "write.sink";
  private static final String OPERATION_NOTE = "write.effect";

  private final PlannedTable table;

  private PlannedWrite(PlannedTable table) {
    this.table = table;
  }

  /** Plans a new write, or refuses it if Hive would never commit it as a whole. */
  static PlannedWrite plan(PlannedTable table, Configuration query) throws IOException {
    JobSettings.requireCommittable(table.spec().hiveName(), query);
    PlannedTable noted = table.withNote(SCRATCH_NOTE, scratchFolder(query));
    if (StatementText.surelyOverwrites(table.spec().hiveName(), query)) {
      noted = noted.withNote(OVERWRITES_NOTE, "");
    }
    return withNewId(noted, query);
  }

  static PlannedWrite withNewId(PlannedTable write, Configuration query) throws IOException {
    return new PlannedWrite(
        write
            .withNote(TOKEN_NOTE, UUID.randomUUID().toString())
            .withNote(QUERY_NOTE, CurrentQuery.id(query)));
  }

  public static PlannedWrite unpack(@Nullable String packed) throws IOException {
    if (packed == null) {
      throw new IOException(
          "Cannot write a document table without its storage handler. Create it with STORED BY.");
    }
    return new PlannedWrite(PlannedTable.unpack(packed));
  }

  /** The sink's plan, if an earlier statement made it: the PREPARE of the running EXECUTE. */
  public static Optional<PlannedWrite> prepared(Properties sink, Configuration conf)
      throws IOException {
    return sink.getProperty(KEY) == null
        ? Optional.empty()
        : Optional.of(unpack(sink.getProperty(KEY)))
            .filter(write -> !write.table.note(QUERY_NOTE).equals(CurrentQuery.id(conf)));
  }

  /** The operation of a sink. That of a CREATE TABLE AS SELECT has no plan, and replaces. */
  public static SinkOperation operationOf(TableProperties sink) throws IOException {
    String packed = sink.asMap().get(KEY);
    return packed == null ? SinkOperation.REPLACE : unpack(packed).operation();
  }

  /** The session's scratch folder, which Hive deletes when the session ends. */
  static String scratchFolder(Configuration query) throws IOException {
    Path scratch = SessionState.getHDFSSessionPath(query);
    return scratch.getFileSystem(query).makeQualified(scratch).toString();
  }

  static Path folderOf(UUID write, String scratchFolder) {
    return new Path(scratchFolder, "hive-ojai-" + write);
  }

  /** Stores the plan in the table properties of one INSERT clause. */
  void addSink(SinkOperation operation, Properties sink) throws IOException {
    // The commit applies the sinks in the order of their names, and deletions must come first.
    String name = (operation.deletes() ? "0-" : "1-") + UUID.randomUUID();
    sink.setProperty(
        KEY, table.withNote(SINK_NOTE, name).withNote(OPERATION_NOTE, operation.pack()).pack());
  }

  /** Has the store record what the statement's scans read of the table, for the conflict check. */
  PlannedWrite recordingScans(Configuration query) throws IOException {
    table.open(query).recordScans(id(), query);
    return new PlannedWrite(table.withNote(RECORDS_NOTE, ""));
  }

  boolean recordsScans() {
    return table.hasNote(RECORDS_NOTE);
  }

  public PlannedTable table() {
    return table;
  }

  public String hiveName() {
    return table.spec().hiveName();
  }

  public WriteId id() {
    WriteId id = new WriteId(UUID.fromString(table.note(TOKEN_NOTE)), table.version());
    return table.hasNote(OVERWRITES_NOTE) ? id.overwriting() : id;
  }

  /** The folder in which tasks leave their results for the commit. */
  public Path folder() {
    return folderOf(id().uuid(), table.note(SCRATCH_NOTE));
  }

  /** Tells the sink from the statement's other sinks of the same table. */
  public String sinkName() {
    return table.note(SINK_NOTE);
  }

  public SinkOperation operation() {
    return SinkOperation.unpack(table.note(OPERATION_NOTE));
  }

  /** Opens the table for staging or committing, for which a store may need the scratch folder. */
  public DocumentTable open(Configuration conf) throws IOException {
    Configuration withScratch = new Configuration(conf);
    withScratch.set(DocumentStore.SCRATCH, table.note(SCRATCH_NOTE));
    return table.open(withScratch);
  }
}
