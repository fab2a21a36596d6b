package io.hiveojai.hive.ddl;

import io.hiveojai.compat.Metastore;
import io.hiveojai.hive.recovery.DdlIntent;
import io.hiveojai.hive.recovery.DdlRecovery;
import io.hiveojai.hive.table.DocumentProperties;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.store.DocumentTable;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * The document table that one CREATE TABLE makes, from before the metastore is called until its
 * answer is known.
 *
 * <p>When its connection breaks, the metastore's client rolls back and starts again, with new hooks
 * but the same {@link Table} object. The broken call may have created the Hive table, or may yet.
 */
final class PendingTable {
  /** The tables that were rolled back, kept for as long as their statements live. */
  private static final List<PendingTable> ROLLED_BACK = new ArrayList<>();

  private final WeakReference<Table> definition;
  private final TableSpec spec;
  private final TablePlacement placement;
  private final DdlRecovery recovery;
  private final TableContents rows;
  private final DdlIntent intent;
  private final boolean recorded;
  private final UUID uuid;

  /** The table that the statement's previous try made. */
  private final @Nullable PendingTable earlier;

  private PendingTable(
      Table table, TablePlacement placement, TableContents rows, DdlRecovery recovery)
      throws IOException {
    definition = new WeakReference<>(table);
    earlier = lastTryOf(table).orElse(null);
    this.placement = placement;
    this.recovery = recovery;
    this.rows = rows;
    spec = placement.spec();
    intent = DdlIntent.toCreate(spec, placement.store());
    recorded = recovery.beginCreate(intent);
    DocumentTable documents = makeEmpty();
    uuid = documents.uuid();
    recovery.noteCreated(intent, uuid);
    load(documents);
  }

  /** Makes the document table with any rows, unless the statement's last try has left one. */
  static PendingTable make(
      Table table, TablePlacement placement, TableContents rows, DdlRecovery recovery)
      throws IOException {
    Optional<PendingTable> last = lastTryOf(table);
    if (last.isPresent() && last.get().exists()) {
      return last.get();
    }
    TableSpec spec = placement.spec();
    spec.requireCurrent();
    recovery.settle(placement.store().uri(), spec.path(), spec.hiveName());
    if (placement.isTaken()) {
      throw placement.taken();
    }
    return new PendingTable(table, placement, rows, recovery);
  }

  UUID uuid() {
    return uuid;
  }

  /** Whether an earlier try has created the Hive table, and only lost the metastore's reply. */
  boolean hasItsHiveTable(Table table) throws HiveException {
    return lastTryOf(table).isPresent() && DdlRecovery.hasItsTable(intent, Optional.of(uuid));
  }

  /** Runs once the metastore has accepted the Hive table. */
  void commit(Table table) throws IOException, HiveException {
    if (!recorded) {
      return;
    }
    recovery.endCreate(intent);
    if (!exists()) {
      Hive.get().dropTable(table.getDbName(), table.getTableName());
      throw new IOException(
          String.format(
              "Cannot create table %s: another statement took it for abandoned, and deleted its"
                  + " documents. Run it again.",
              spec.hiveName()));
    }
  }

  /**
   * Runs when the call to the metastore has failed. If the metastore cannot say whether it created
   * the table, this throws and deletes nothing.
   */
  void rollBack() throws IOException, HiveException {
    synchronized (ROLLED_BACK) {
      ROLLED_BACK.remove(this);
      ROLLED_BACK.add(0, this);
    }
    Table found = Metastore.find(spec.hiveName()).orElse(null);
    if (found == null || !isOfAnyTry(found)) {
      // The client may try again, with the same rows. If it does not, the open intent has the
      // table deleted later.
      if (rows.canBeLoadedAgain()) {
        delete();
      }
      return;
    }
    if (!DocumentProperties.hasUuid(found, uuid)) {
      // The metastore carried out an earlier call late, after its documents had been rolled back.
      // Point the Hive table at the documents of this try.
      found.putToParameters(DocumentProperties.TABLE_UUID.name(), uuid.toString());
      Metastore.replace(found);
    }
    recovery.forget(intent);
  }

  private DocumentTable makeEmpty() throws IOException {
    Optional<DocumentTable> made;
    try {
      made = rows.createEmpty(placement);
    } catch (IOException e) {
      // A server may have made the table although the call failed. Then the intent stays open.
      if (!placement.isTaken()) {
        recovery.forget(intent);
      }
      throw e;
    }
    if (!made.isPresent()) {
      recovery.forget(intent);
      throw placement.taken();
    }
    return made.get();
  }

  private void load(DocumentTable documents) throws IOException {
    try {
      rows.load(documents, intent.id);
    } catch (IOException | RuntimeException | Error e) {
      // Hive calls rollbackCreateTable only if preCreateTable has succeeded.
      try {
        delete();
      } catch (IOException dropFailure) {
        e.addSuppressed(dropFailure);
      }
      throw e;
    }
  }

  private void delete() throws IOException {
    placement.store().drop(spec.path(), uuid);
    recovery.forget(intent);
  }

  private boolean exists() throws IOException {
    Optional<DocumentTable> found = placement.store().open(spec.path());
    return found.isPresent() && found.get().uuid().equals(uuid);
  }

  private boolean isOfAnyTry(Table table) {
    return DocumentProperties.hasUuid(table, uuid)
        || (earlier != null && earlier.isOfAnyTry(table));
  }

  @SuppressWarnings("ReferenceEquality")
  private static Optional<PendingTable> lastTryOf(Table table) {
    synchronized (ROLLED_BACK) {
      ROLLED_BACK.removeIf(made -> made.definition.get() == null);
      return ROLLED_BACK.stream().filter(made -> made.definition.get() == table).findFirst();
    }
  }
}
