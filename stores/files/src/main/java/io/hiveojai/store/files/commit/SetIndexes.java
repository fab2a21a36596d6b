package io.hiveojai.store.files.commit;

import io.hiveojai.store.files.format.DataFile;
import java.util.Collections;
import java.util.List;

/** Gives data files the indexes that have been written beside them. */
public final class SetIndexes implements SnapshotUpdate {
  private final List<DataFile> indexed;

  public SetIndexes(List<DataFile> indexed) {
    this.indexed = indexed;
  }

  @Override
  public List<DataFile> staged() {
    return Collections.emptyList();
  }

  @Override
  public void apply(NextSnapshot next) {
    indexed.forEach(next::setIndex);
  }
}
