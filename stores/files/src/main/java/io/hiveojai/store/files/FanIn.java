package io.hiveojai.store.files;

import io.hiveojai.document.Projection;
import io.hiveojai.store.IdSet;
import io.hiveojai.store.sort.SpillFolder;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.paimon.types.DataField;

/**
 * Keeps a merge within the heap. Each open run holds a row group in memory, so where there are too
 * many, neighbours are first merged into files on local disk.
 */
final class FanIn implements Closeable {
  /** For the vectors and the decoded pages of one column. */
  private static final long COLUMN_BYTES = 128 << 10;

  private final TableFiles table;
  private final IdSet ids;
  private final Projection projection;
  private final Runnable heartbeat;
  private final SpillFolder spill = new SpillFolder();
  private final long budget = Runtime.getRuntime().maxMemory() / 4;

  FanIn(TableFiles table, IdSet ids, Projection projection, Runnable heartbeat) {
    this.table = table;
    this.ids = ids;
    this.projection = projection;
    this.heartbeat = heartbeat;
  }

  /** Files with the same documents, as far as they are wanted, that can be merged at once. */
  List<DataFile> reduce(List<DataFile> section) throws IOException {
    List<List<DataFile>> groups = groups(Overlap.runs(section));
    if (groups.size() <= 1) {
      return section;
    }
    Rewrite rewrite = new Rewrite(table, new LocalFiles(), spill.newFolder(), heartbeat);
    List<DataFile> merged = new ArrayList<>();
    for (List<DataFile> group : groups) {
      boolean alone = Overlap.runs(group).size() == 1;
      merged.addAll(
          alone
              ? group
              : rewrite.of(group, ids, projection, Purpose.CHANGES, DataFile.highestStamp(group)));
    }
    return reduce(merged);
  }

  @Override
  public void close() throws IOException {
    spill.close();
  }

  /** A group has at least two runs, unless it is the last. */
  private List<List<DataFile>> groups(List<List<DataFile>> runs) {
    List<List<DataFile>> groups = new ArrayList<>();
    long bytes = 0;
    int count = 0;
    for (List<DataFile> run : runs) {
      long needed = run.stream().mapToLong(this::memoryFor).max().orElse(0);
      if (groups.isEmpty() || (count >= 2 && bytes + needed > budget)) {
        groups.add(new ArrayList<>());
        bytes = 0;
        count = 0;
      }
      groups.get(groups.size() - 1).addAll(run);
      bytes += needed;
      count++;
    }
    return groups;
  }

  /** The id and the overflow are counted as read. */
  private long memoryFor(DataFile file) {
    List<DataField> columns = table.schemas().rowTypeOf(file).getFields();
    long read = Math.min(columns.size(), 2L + ColumnTypes.project(columns, projection).size());
    return (Math.min(file.bytes(), RunWriter.ROW_GROUP_BYTES) + BatchSize.memoryFor(file))
            * read
            / columns.size()
        + read * COLUMN_BYTES;
  }
}
