package io.hiveojai.store;

import java.io.IOException;
import java.util.Optional;

/**
 * A table that does not have its path yet. Documents can be staged for it, so that they lie in
 * their final place by the time that it is created. The store deletes a draft that stays unused.
 */
public interface TableDraft {
  /** Returns the table, for staging only. Any number of processes may call this. */
  DocumentTable openForStaging() throws IOException;

  /** As {@link DocumentStore#create}. What was staged can then be committed to the table. */
  Optional<DocumentTable> create() throws IOException;
}
