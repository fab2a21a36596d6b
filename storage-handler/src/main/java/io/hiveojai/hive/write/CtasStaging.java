package io.hiveojai.hive.write;

import io.hiveojai.compat.CurrentQuery;
import io.hiveojai.hive.ddl.CreateTable;
import io.hiveojai.hive.ddl.TableContents;
import io.hiveojai.hive.plan.PlannedCtas;
import io.hiveojai.hive.plan.StatementState;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.TableDraft;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.provider.Stores;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * Holds the rows of a CREATE TABLE AS SELECT. Hive runs the query before it creates the table, and
 * does not tell a handler if the query fails. So tasks write a temporary table in the session's
 * scratch folder, which is copied once the query has succeeded. If the store has drafts, they write
 * to a draft there instead, and nothing is copied.
 */
public final class CtasStaging implements CreateTable.QueryRows {
  private static final TablePath TEMPORARY = TablePath.parse("/draft");
  private static final WriteId WRITE = new WriteId(new UUID(0, 0), 0);

  final TaskResults results;
  private final PlannedCtas plan;
  private final Configuration conf;

  CtasStaging(PlannedCtas plan, Configuration conf) throws IOException {
    this.plan = plan;
    this.conf = conf;
    results = new TaskResults(plan.folder(), conf);
  }

  /** Null unless the running statement creates a table from a query. */
  public static @Nullable CtasStaging ofCurrentQuery() throws IOException, HiveException {
    Configuration query = CurrentQuery.settings();
    Optional<PlannedCtas> plan = StatementState.plannedCtas(query);
    return plan.isPresent() ? new CtasStaging(plan.get(), query) : null;
  }

  DocumentWriter stage(TableSpec spec) throws IOException {
    Optional<TableDraft> draft = plan.draft(spec, conf);
    DocumentTable table = draft.isPresent() ? draft.get().openForStaging() : temporaryTable(spec);
    return table.stage(WRITE, spec.fields());
  }

  @Override
  public TableContents gather(TableSpec spec) throws IOException {
    // This comes first because it notices a lost scratch folder, which would then be made anew.
    List<StagedPart> parts = results.stagedParts(spec.hiveName());
    Optional<TableDraft> draft = plan.draft(spec, conf);
    if (draft.isPresent()) {
      return TableContents.stagedIn(draft.get(), parts);
    }
    DocumentTable rows = temporaryTable(spec);
    rows.commit(WRITE, parts, CommitMode.UPSERT);
    return TableContents.copyOf(rows);
  }

  /** Not called after a failure, as the metastore's client may try again with the same rows. */
  @Override
  public void delete() {
    results.deleteQuietly();
  }

  /** Whichever task comes first creates it. */
  private DocumentTable temporaryTable(TableSpec spec) throws IOException {
    DocumentStore store = Stores.open(plan.folder().toString(), conf);
    store.create(TEMPORARY, spec.idType(), spec.fields(), spec.options().withoutSplits());
    Optional<DocumentTable> table = store.open(TEMPORARY);
    if (!table.isPresent()) {
      throw new IOException(
          "Cannot create table "
              + spec.hiveName()
              + ": "
              + plan.folder()
              + " was deleted meanwhile.");
    }
    return table.get();
  }
}
