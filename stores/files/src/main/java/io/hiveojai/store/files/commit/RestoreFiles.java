package io.hiveojai.store.files.commit;

import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.repair.DataFileCheck;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.files.table.RestoreRecords;
import io.hiveojai.store.files.table.SnapshotHistory;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Makes the files of a kept version the table's files again. It checks them, and copies none. */
public final class RestoreFiles implements SnapshotUpdate {
  private final List<DataFile> files = new ArrayList<>();

  /** The table must be {@link FileTable#uncached}. */
  public RestoreFiles(FileTable table, WriteId write, long version) throws IOException {
    List<DataFile> listed = table.filesAt(version);
    new RestoreRecords(table).add(write.uuid(), listed);
    new SnapshotHistory(table).requireKept(version);
    for (DataFile file : listed) {
      file.withIndex(null).requireStored(table.fs());
      files.add(DataFileCheck.requireIntact(table, file));
    }
  }

  @Override
  public List<DataFile> staged() {
    return Collections.emptyList();
  }

  @Override
  public void apply(NextSnapshot next) {
    next.overwrite();
    int part = 0;
    for (List<DataFile> alike : SortedRuns.byAge(files)) {
      for (DataFile file : alike) {
        next.append(file, part);
      }
      part++;
    }
  }
}
