package io.hiveojai.store.write;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.projection.Projection;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Computes a document's new fields from the stored ones and from those that a writer was given, as
 * UPDATE and a merging INSERT do. Each writer has its own editor.
 */
public interface Editor {
  /**
   * All three are encoded fields without the id. The result is valid until the next call.
   *
   * @param stored null if the table has no document with the id
   */
  ByteBuilder edit(byte[] id, @Nullable ByteBuilder stored, ByteBuilder given) throws IOException;

  /** The stored fields that it needs. */
  default Projection projection() {
    return Projection.ALL;
  }

  /**
   * The paths of the stored fields that the result depends on, as {@link Projection#of} takes them.
   * The default is the whole document.
   *
   * <p>In a table that {@link io.hiveojai.store.DocumentTable#hasOtherWriters}, the commit fails if
   * another program has changed one of these fields, or one that the edit changes. Its other
   * changes are kept.
   */
  default List<List<String>> dependencies() {
    return Collections.singletonList(Collections.emptyList());
  }
}
