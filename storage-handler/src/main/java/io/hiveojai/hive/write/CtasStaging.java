package io.hiveojai.hive.write;

import io.hiveojai.compat.CurrentQuery;
import io.hiveojai.hive.ddl.CreateTable;
import io.hiveojai.hive.plan.StatementState;
import io.hiveojai.hive.table.TableSpec;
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
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * Holds the rows of a CREATE TABLE AS SELECT. Hive runs the query before it creates the table, and
 * does not tell a handler if the query fails. So tasks write a draft table in the session's scratch
 * folder, and the real store is not touched until the query has succeeded.
 */
public final class CtasStaging implements CreateTable.QueryRows {
  private static final TablePath DRAFT = TablePath.parse("/draft");
  private static final WriteId WRITE = new WriteId(new UUID(0, 0), 0);

  final TaskResults results;
  private final String folder;
  private final Configuration conf;

  CtasStaging(String folder, Configuration conf) throws IOException {
    this.folder = folder;
    this.conf = conf;
    results = new TaskResults(new Path(folder), conf);
  }

  /** Null unless the running statement creates a table from a query. */
  public static @Nullable CtasStaging ofCurrentQuery() throws IOException, HiveException {
    Configuration query = CurrentQuery.settings();
    Optional<String> folder = StatementState.plannedCtasFolder(query);
    return folder.isPresent() ? new CtasStaging(folder.get(), query) : null;
  }

  DocumentWriter stage(TableSpec spec) throws IOException {
    return draft(spec).stage(WRITE, spec.fields());
  }

  /** Commits the tasks' results to the draft. Calling it again gives the same table. */
  @Override
  public DocumentTable asTable(TableSpec spec) throws IOException {
    // This comes first because it notices a lost scratch folder, which draft() would make anew.
    List<StagedPart> parts = results.stagedParts(spec.hiveName());
    DocumentTable draft = draft(spec);
    draft.commit(WRITE, parts, CommitMode.UPSERT);
    return draft;
  }

  /** Not called after a failure, as the metastore's client may try again with the same rows. */
  @Override
  public void delete() {
    results.deleteQuietly();
  }

  /** Whichever task comes first creates the draft. */
  private DocumentTable draft(TableSpec spec) throws IOException {
    DocumentStore store = Stores.open(folder, conf);
    store.create(DRAFT, spec.idType(), spec.fields(), spec.options().withoutSplits());
    Optional<DocumentTable> draft = store.open(DRAFT);
    if (!draft.isPresent()) {
      throw new IOException(
          "Cannot create table " + spec.hiveName() + ": " + folder + " was deleted meanwhile.");
    }
    return draft.get();
  }
}
