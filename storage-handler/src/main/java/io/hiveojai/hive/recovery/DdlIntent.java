package io.hiveojai.hive.recovery;

import io.hiveojai.document.FieldNames;
import io.hiveojai.hive.table.TableAddress;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.TablePath;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.UUID;

/** A CREATE or a DROP that has begun, with what is needed to clear up after it. Immutable. */
public final class DdlIntent {
  /** Stands for a version that could not be read. */
  static final long ANY_VERSION = -1;

  /** The kind of statement. PURGE is a DROP that does not use the trash. */
  public enum Kind {
    CREATE,
    DROP,
    PURGE
  }

  final Kind kind;

  /**
   * The intent's name in the journal. For a CREATE it is also the id of the write that loads the
   * rows of AS SELECT. For a DROP it is the UUID of the document table.
   */
  public final UUID id;

  final String hiveName;
  final String store;
  final TablePath path;

  /** The version of the document table when a DROP began. */
  final long version;

  private DdlIntent(
      Kind kind, UUID id, String hiveName, String store, TablePath path, long version) {
    this.kind = kind;
    this.id = id;
    this.hiveName = FieldNames.fold(hiveName);
    this.store = store;
    this.path = path;
    this.version = version;
  }

  public static DdlIntent toCreate(TableSpec table, DocumentStore store) {
    return new DdlIntent(
        Kind.CREATE, UUID.randomUUID(), table.hiveName(), store.uri(), table.path(), ANY_VERSION);
  }

  public static DdlIntent toDrop(TableAddress table, Kind kind) {
    return new DdlIntent(
        kind, table.uuid(), table.hiveName(), table.store(), table.path(), ANY_VERSION);
  }

  DdlIntent atVersion(long current) {
    return new DdlIntent(kind, id, hiveName, store, path, current);
  }

  DdlIntent inStore(String other) {
    return new DdlIntent(kind, id, hiveName, other, path, version);
  }

  boolean concerns(String otherStore, TablePath otherPath) {
    return store.equals(otherStore) && path.equals(otherPath);
  }

  void write(DataOutput out) throws IOException {
    out.writeUTF(kind.name());
    out.writeUTF(id.toString());
    out.writeUTF(hiveName);
    out.writeUTF(store);
    out.writeUTF(path.toString());
    out.writeLong(version);
  }

  static DdlIntent read(DataInput in) throws IOException {
    return new DdlIntent(
        Kind.valueOf(in.readUTF()),
        UUID.fromString(in.readUTF()),
        in.readUTF(),
        in.readUTF(),
        TablePath.parse(in.readUTF()),
        in.readLong());
  }

  @Override
  public String toString() {
    return "the " + kind + " of table " + hiveName;
  }
}
