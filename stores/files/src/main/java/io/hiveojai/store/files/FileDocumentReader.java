package io.hiveojai.store.files;

import io.hiveojai.document.MapSink;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.vector.BatchSlice;
import io.hiveojai.document.vector.RowSelection;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.read.DocumentReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;

/** Reads files in id order, merging those that overlap. */
final class FileDocumentReader implements DocumentReader {
  private static final int DOCUMENTS_AT_ONCE = 1024;

  private final TableFiles table;
  private final Filter filter;
  private final Projection projection;
  private final Purpose purpose;
  private final Runnable heartbeat;
  private final Iterator<List<DataFile>> sections;
  private final long rowsInFiles;
  private final FanIn fanIn;
  private Merge merge = new Merge(Collections.emptyList());
  private long rowsBefore;

  /** The batch that is being read by documents: the source of each place, and its row there. */
  private final FileBatches[] sources = new FileBatches[DOCUMENTS_AT_ONCE];

  private final int[] rows = new int[DOCUMENTS_AT_ONCE];
  private int size;
  private int place;

  /** {@code heartbeat} is called for every batch. */
  FileDocumentReader(
      TableFiles table,
      List<DataFile> files,
      Filter filter,
      Projection projection,
      Purpose purpose,
      Runnable heartbeat) {
    this.table = table;
    this.filter = filter;
    this.projection = projection;
    this.purpose = purpose;
    this.heartbeat = heartbeat;
    List<DataFile> wanted = new ArrayList<>(files);
    wanted.removeIf(file -> !filter.ids().hasAny(file.firstId, file.lastId));
    sections = Overlap.sections(wanted).iterator();
    rowsInFiles = DataFile.rowsOf(wanted);
    fanIn = new FanIn(table, filter.ids(), projection, heartbeat);
  }

  @Override
  public List<BatchSlice> nextBatch(int limit) throws IOException {
    try {
      heartbeat.run();
      fanIn.touch();
      List<BatchSlice> slices = merge.next(limit);
      while (slices.isEmpty() && sections.hasNext()) {
        rowsBefore += merge.rowsRead();
        fanIn.release();
        merge = open(fanIn.reduce(narrow(sections.next())));
        slices = merge.next(limit);
      }
      if (slices.isEmpty()) {
        fanIn.release();
      }
      return slices;
    } catch (IOException | RuntimeException e) {
      throw table.failure("read", e);
    }
  }

  @Override
  public boolean next() throws IOException {
    if (++place < size) {
      return true;
    }
    place = 0;
    size = 0;
    for (BatchSlice slice : nextBatch(DOCUMENTS_AT_ONCE)) {
      RowSelection picked = slice.rows();
      for (int i = 0; i < picked.size(); i++) {
        sources[picked.to(i)] = (FileBatches) slice.documents();
        rows[picked.to(i)] = picked.from(i);
      }
      size += picked.size();
    }
    return size > 0;
  }

  @Override
  public void push(MapSink sink) {
    sources[place].push(rows[place], sink);
  }

  @Override
  public byte[] id() throws IOException {
    return sources[place].id(rows[place]);
  }

  /** Reserves this much more memory while it reads, for a writer of its documents. */
  void countWriter(long bytes) {
    fanIn.countWriter(bytes);
  }

  boolean isDeletion() {
    return sources[place].isDeletion(rows[place]);
  }

  @Override
  public float progress() {
    return Math.min(1, (float) (rowsBefore + merge.rowsRead()) / Math.max(1, rowsInFiles));
  }

  @Override
  public void close() throws IOException {
    try {
      merge.close();
    } finally {
      fanIn.close();
    }
  }

  private Merge open(List<DataFile> section) {
    List<List<DataFile>> runs = Overlap.runs(section);
    List<RunCursor> cursors = new ArrayList<>();
    for (List<DataFile> run : runs) {
      List<FileScan> scans = new ArrayList<>();
      for (DataFile file : run) {
        scans.add(
            new FileScan(
                file, table.schemas().rowTypeOf(file), filter, projection, cursors.isEmpty()));
      }
      cursors.add(
          new RunCursor(
              scans, runs.size() > 1 && purpose == Purpose.QUERY ? Purpose.LOOK_UP : purpose));
    }
    return new Merge(cursors);
  }

  /** For a single id, the ids alone show the newest file that has it, and no other matters. */
  private List<DataFile> narrow(List<DataFile> section) throws IOException {
    if (filter.ids().ranges().size() > 1 || !filter.ids().isLookUp()) {
      return section;
    }
    List<DataFile> files = new ArrayList<>(section);
    files.sort(Comparator.comparingLong(DataFile::stamp).reversed());
    int newest = 0;
    while (newest < files.size() - 1 && !hasWantedId(files.get(newest))) {
      newest++;
    }
    return files.subList(newest, newest + 1);
  }

  private boolean hasWantedId(DataFile file) throws IOException {
    Projection nothing = Projection.of(Collections.emptyList());
    FileScan scan =
        new FileScan(
            file, table.schemas().rowTypeOf(file), Filter.of(filter.ids()), nothing, false);
    try (FileBatches ids = new FileBatches(scan, Purpose.CHANGES)) {
      while (ids.next()) {
        for (int row = 0; row < ids.size(); row++) {
          if (ids.isWanted(row)) {
            return true;
          }
        }
      }
      return false;
    }
  }
}
