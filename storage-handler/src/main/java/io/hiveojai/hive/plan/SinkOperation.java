package io.hiveojai.hive.plan;

import io.hiveojai.compat.SyntaxNode;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.hive.table.WriteMode;
import io.hiveojai.mapping.patch.RowPatcher;
import java.io.IOException;
import java.util.Base64;
import java.util.BitSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** What the rows of one sink do to the documents with their ids. Immutable. */
public final class SinkOperation {
  public static final SinkOperation REPLACE = new SinkOperation(Kind.REPLACE, new BitSet(), new BitSet());

  /** The first four are the write modes. */
  public enum Kind {
    REPLACE,
    MERGE,
    INSERT,
    DELETE,
    UPDATE,
    /** Of DELETE, whose rows hold only the id and any {@link #checked} columns. */
    DELETE_BY_ID,
    /** Hive splits an update into an insert and a delete. This is the delete. */
    NONE
  }

  private final Kind kind;
  private final BitSet assigned;
  private final BitSet cleared;
  private final BitSet checked;

  /** See {@link RowPatcher} for the sets of columns. */
  SinkOperation(Kind kind, BitSet assigned, BitSet cleared) {
    this(kind, assigned, cleared, new BitSet());
  }

  private SinkOperation(Kind kind, BitSet assigned, BitSet cleared, BitSet checked) {
    this.checked = checked;
    this.kind = kind;
    this.assigned = assigned;
    this.cleared = cleared;
  }

  static SinkOperation of(Kind kind) {
    return new SinkOperation(kind, new BitSet(), new BitSet());
  }

  static SinkOperation of(WriteMode mode) {
    return of(Kind.valueOf(mode.name()));
  }

  /** Of the INSERT that is being compiled. No id exists in a table that it overwrites. */
  public static SinkOperation ofInsert(TableSpec table, Configuration query) throws IOException {
    if (table.writeMode() != WriteMode.REPLACE) {
      for (SyntaxNode overwrite : SyntaxNode.ofStatement(query).find("TOK_DESTINATION")) {
        if (overwrite.find("TOK_TABNAME").stream()
            .anyMatch(name -> name.tableName().equals(table.hiveName()))) {
          table.requireOverwritable();
          return REPLACE;
        }
      }
    }
    return of(table.writeMode());
  }

  public static SinkOperation unpack(String packed) {
    String[] parts = packed.split(" ", -1);
    Base64.Decoder base64 = Base64.getDecoder();
    return new SinkOperation(
        Kind.valueOf(parts[0]),
        BitSet.valueOf(base64.decode(parts[1])),
        BitSet.valueOf(base64.decode(parts[2])),
        BitSet.valueOf(base64.decode(parts[3])));
  }

  public String pack() {
    Base64.Encoder base64 = Base64.getEncoder();
    return Stream.of(assigned, cleared, checked)
        .map(columns -> base64.encodeToString(columns.toByteArray()))
        .collect(Collectors.joining(" ", kind + " ", ""));
  }

  /** The same effect, on the condition that these columns still hold what the statement read. */
  SinkOperation checking(BitSet columns) {
    return new SinkOperation(kind, assigned, cleared, columns);
  }

  /** Empty unless other programs write the table. A deleting sink gets these after the id. */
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

  /** The columns that become fields. */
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
