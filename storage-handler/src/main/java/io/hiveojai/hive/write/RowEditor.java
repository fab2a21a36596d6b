package io.hiveojai.hive.write;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.LimitException;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.hive.plan.SinkOperation;
import io.hiveojai.hive.plan.SinkOperation.Kind;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.mapping.patch.NullHandling;
import io.hiveojai.mapping.patch.RowPatcher;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.write.UnwritableException;
import io.hiveojai.store.write.Editor;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies a row of an UPDATE, or of an INSERT that merges or only adds, to the stored document. */
final class RowEditor implements Editor {
  private final TableSpec table;
  private final Kind kind;
  private final BitSet checked;
  private final RowPatcher patcher;

  RowEditor(TableSpec table, SinkOperation operation) throws IOException {
    this.table = table;
    kind = operation.kind();
    checked = operation.checked();
    try {
      patcher =
          new RowPatcher(
              table.mapping(),
              operation.columns(table),
              operation.cleared(),
              kind == Kind.MERGE ? NullHandling.KEEP : NullHandling.CLEAR);
    } catch (DefinitionException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public ByteBuilder edit(byte[] id, @Nullable ByteBuilder stored, ByteBuilder given)
      throws IOException {
    if (stored == null) {
      if (kind == Kind.UPDATE) {
        // The statement's scan found it, so another program has deleted it since.
        throw ReadCheck.conflict(table, id);
      }
      return given;
    }
    if (kind == Kind.INSERT) {
      throw new IOException(
          place("", id)
              + "it exists. WHEN NOT MATCHED, and 'ojai.write.mode'='insert', take only new ids.");
    }
    try {
      return patcher.apply(stored, given);
    } catch (UnwritableException e) {
      throw new IOException(place(e.path(), id) + e.getMessage() + ".");
    } catch (LimitException e) {
      throw new IOException(place("", id) + e.getMessage() + ".");
    }
  }

  @Override
  public Projection projection() {
    return kind == Kind.INSERT ? Projection.of(Collections.emptyList()) : Projection.ALL;
  }

  @Override
  public List<List<String>> dependencies() {
    return ReadCheck.pathsOf(table, checked);
  }

  private String place(String path, byte[] id) {
    return String.format(
        "document %s of %s: ", table.idType().show(id, 0, id.length), table.hiveName() + path);
  }
}
