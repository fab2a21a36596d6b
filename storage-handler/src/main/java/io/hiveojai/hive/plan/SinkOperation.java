package io.hiveojai.hive.plan;

import io.hiveojai.compat.StatementText;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.hive.table.WriteMode;
import java.io.IOException;
import java.util.Base64;
import java.util.BitSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** What the rows of one sink do to the documents with their ids. Immutable. */
public final class SinkOperation {
  static final SinkOperation REPLACE = of(Kind.REPLACE);

  /** The first four are the write modes of INSERT. */
  public enum Kind {
    REPLACE,
    MERGE,
    INSERT,
    DELETE,
    UPDATE,
    /** The sink of a DELETE, whose rows hold only the id and any {@link #checked} columns. */
    DELETE_BY_ID,
    /**
     * Hive splits an update into a delete and an insert. This is the delete. It deletes nothing,
     * and only verifies any {@link #checked} columns.
     */
    NONE
  }

  private final Kind kind;
  private final BitSet assigned;
  private final BitSet cleared;
  private final BitSet checked;

  /** An UPDATE sets the {@code assigned} columns, and clears those that it sets to NULL. */
  SinkOperation(Kind kind, BitSet assigned, BitSet cleared, BitSet checked) {
    this.checked = checked;
    this.kind = kind;
    this.assigned = assigned;
    this.cleared = cleared;
  }

  static SinkOperation of(Kind kind) {
    return new SinkOperation(kind, new BitSet(), new BitSet(), new BitSet());
  }

  static SinkOperation of(WriteMode mode) {
    return of(Kind.valueOf(mode.name()));
  }

  /** The operation of an INSERT. An overwrite starts from an empty table, so it always replaces. */
  static SinkOperation ofInsert(TableSpec table, Configuration query) throws IOException {
    if (table.writeMode() != WriteMode.REPLACE
        && StatementText.overwrites(table.hiveName(), query)) {
      table.requireOverwritable();
      return REPLACE;
    }
    return of(table.writeMode());
  }

  static SinkOperation unpack(String packed) {
    String[] parts = packed.split(" ", -1);
    Base64.Decoder base64 = Base64.getDecoder();
    return new SinkOperation(
        Kind.valueOf(parts[0]),
        BitSet.valueOf(base64.decode(parts[1])),
        BitSet.valueOf(base64.decode(parts[2])),
        BitSet.valueOf(base64.decode(parts[3])));
  }

  String pack() {
    Base64.Encoder base64 = Base64.getEncoder();
    return Stream.of(assigned, cleared, checked)
        .map(columns -> base64.encodeToString(columns.toByteArray()))
        .collect(Collectors.joining(" ", kind + " ", ""));
  }

  /** The same operation, on the condition that these columns still hold what the statement read. */
  SinkOperation checking(BitSet columns) {
    return new SinkOperation(kind, assigned, cleared, columns);
  }

  /** The columns that must be as the scan saw them. Empty unless other programs write here. */
  public BitSet checked() {
    return checked;
  }

  /** Whether the sink's rows can be thrown away. */
  public boolean isIdle() {
    return kind == Kind.NONE && checked.isEmpty();
  }

  public Kind kind() {
    return kind;
  }

  public boolean takesIdsAlone() {
    return kind == Kind.DELETE_BY_ID || kind == Kind.NONE;
  }

  public boolean isOfInsert() {
    return kind != Kind.UPDATE && !takesIdsAlone();
  }

  public boolean deletes() {
    return kind == Kind.DELETE || kind == Kind.DELETE_BY_ID;
  }

  /** Whether the result depends on the stored document. */
  public boolean edits() {
    return kind == Kind.MERGE || kind == Kind.INSERT || kind == Kind.UPDATE;
  }

  /** The columns whose values the sink writes into documents. */
  public BitSet columns(TableSpec table) {
    BitSet columns = (BitSet) assigned.clone();
    if (kind != Kind.UPDATE && !deletes()) {
      columns.set(0, table.mapping().columns().size());
      columns.clear(table.idIndex());
    }
    return columns;
  }

  public BitSet cleared() {
    return cleared;
  }
}
