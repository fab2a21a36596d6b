package io.hiveojai.hive.plan;

import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.TableDraft;
import io.hiveojai.store.provider.Stores;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where the tasks of a CREATE TABLE AS SELECT put its rows. It travels in the sink's properties.
 */
public final class PlannedCtas {
  private static final String SCRATCH = "hiveojai.ctas.scratch";
  private static final String ID = "hiveojai.ctas.id";
  private static final String DRAFT_STORE = "hiveojai.ctas.store";

  private final String scratch;
  private final UUID id;
  private final @Nullable String draftStore;

  private PlannedCtas(String scratch, UUID id, @Nullable String draftStore) {
    this.scratch = scratch;
    this.id = id;
    this.draftStore = draftStore;
  }

  /** Makes no folder and no draft yet. */
  static PlannedCtas plan(TableSpec spec, DocumentStore store, Configuration query)
      throws IOException {
    UUID id = UUID.randomUUID();
    String scratch = PlannedWrite.scratchFolder(query);
    if (draftIn(store, spec, id).isPresent()) {
      return new PlannedCtas(scratch, id, store.uri());
    }
    requireRoomIn(scratch, spec.hiveName(), query);
    return new PlannedCtas(scratch, id, null);
  }

  static void requireRoomIn(String scratch, String hiveName, Configuration query)
      throws IOException {
    try {
      Stores.open(scratch, query).requireWritable();
    } catch (IOException e) {
      throw new IOException(
          String.format(
              "Cannot create table %s from a query: its rows would wait in Hive's scratch folder"
                  + " %s, whose file system cannot hold a document table. Use CREATE TABLE and then"
                  + " INSERT, or change hive.exec.scratchdir.",
              hiveName, scratch),
          e);
    }
  }

  /** Empty for the sink of any other statement. */
  public static Optional<PlannedCtas> of(TableProperties sink) {
    Map<String, String> values = sink.asMap();
    String scratch = values.get(SCRATCH);
    String id = values.get(ID);
    return scratch == null || id == null
        ? Optional.empty()
        : Optional.of(new PlannedCtas(scratch, UUID.fromString(id), values.get(DRAFT_STORE)));
  }

  void putInto(Properties sink) {
    sink.setProperty(SCRATCH, scratch);
    sink.setProperty(ID, id.toString());
    if (draftStore == null) {
      sink.remove(DRAFT_STORE);
    } else {
      sink.setProperty(DRAFT_STORE, draftStore);
    }
  }

  /** Holds the tasks' results, and the rows unless there is a draft. */
  public Path folder() {
    return PlannedWrite.folderOf(id, scratch);
  }

  public Optional<TableDraft> draft(TableSpec spec, Configuration conf) throws IOException {
    return draftStore == null ? Optional.empty() : draftIn(Stores.open(draftStore, conf), spec, id);
  }

  Optional<String> draftStore() {
    return Optional.ofNullable(draftStore);
  }

  private static Optional<TableDraft> draftIn(DocumentStore store, TableSpec spec, UUID id)
      throws IOException {
    return store.draft(spec.path(), id, spec.idType(), spec.fields(), spec.options());
  }
}
