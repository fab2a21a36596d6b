package io.hiveojai.store.files.read;

import io.hiveojai.document.MapSink;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.vector.BatchSlice;
import io.hiveojai.document.vector.RowSelection;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.paimon.PaimonTable;
import io.hiveojai.store.files.parquet.DataFileReader;
import io.hiveojai.store.files.parquet.DataFileScan;
import io.hiveojai.store.files.parquet.ReadMode;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.read.DocumentReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;

/**
 * Reads files of one bucket in id order. It takes one {@link SortedRuns#sections section} at a
 * time, and merges the section's runs.
 */
public final class FileDocumentReader implements DocumentReader {
  private static final int DOCUMENTS_AT_ONCE = 1024;

  private final PaimonTable table;
  private final Filter filter;
  private final Projection projection;
  private final ReadMode mode;
  private final Runnable heartbeat;
  private final Iterator<List<DataFile>> sections;
  private final long rowsInFiles;
  private final MergeSpiller spiller;
  private RunMerger merger = new RunMerger(Collections.emptyList());
  private long rowsBefore;

  /** For {@link #next}: the file and the row of each document in the current batch. */
  private final DataFileReader[] sources = new DataFileReader[DOCUMENTS_AT_ONCE];

  private final int[] rows = new int[DOCUMENTS_AT_ONCE];
  private int size;
  private int position;

  /** {@code heartbeat} is called for every batch. */
  public FileDocumentReader(
      PaimonTable table,
      List<DataFile> files,
      Filter filter,
      Projection projection,
      ReadMode mode,
      Runnable heartbeat) {
    this.table = table;
    this.filter = filter;
    this.projection = projection;
    this.mode = mode;
    this.heartbeat = heartbeat;
    List<DataFile> wanted = DataFile.thatMayHold(filter.ids(), files);
    sections = SortedRuns.sections(wanted).iterator();
    rowsInFiles = DataFile.rowsOf(wanted);
    spiller = new MergeSpiller(table, filter.ids(), projection, heartbeat);
  }

  @Override
  public List<BatchSlice> nextBatch(int limit) throws IOException {
    try {
      heartbeat.run();
      spiller.touch();
      List<BatchSlice> slices = merger.next(limit);
      while (slices.isEmpty() && sections.hasNext()) {
        rowsBefore += merger.rowsRead();
        spiller.release();
        merger = open(spiller.reduce(narrow(sections.next())));
        slices = merger.next(limit);
      }
      if (slices.isEmpty()) {
        spiller.release();
      }
      return slices;
    } catch (IOException | RuntimeException e) {
      throw table.failure("read", e);
    }
  }

  @Override
  public boolean next() throws IOException {
    if (++position < size) {
      return true;
    }
    position = 0;
    size = 0;
    for (BatchSlice slice : nextBatch(DOCUMENTS_AT_ONCE)) {
      RowSelection picked = slice.rows();
      for (int i = 0; i < picked.size(); i++) {
        sources[picked.to(i)] = (DataFileReader) slice.documents();
        rows[picked.to(i)] = picked.from(i);
      }
      size += picked.size();
    }
    return size > 0;
  }

  @Override
  public void push(MapSink sink) {
    sources[position].push(rows[position], sink);
  }

  @Override
  public byte[] id() throws IOException {
    return sources[position].id(rows[position]);
  }

  /** Reserves this much more memory while it reads, for a writer of its documents. */
  void countWriter(long bytes) {
    spiller.countWriter(bytes);
  }

  boolean isDeletion() {
    return sources[position].isDeletion(rows[position]);
  }

  @Override
  public float progress() {
    return Math.min(1, (float) (rowsBefore + merger.rowsRead()) / Math.max(1, rowsInFiles));
  }

  @Override
  public void close() throws IOException {
    try (MergeSpiller last = spiller) {
      merger.close();
    }
  }

  private RunMerger open(List<DataFile> section) {
    List<List<DataFile>> runs = SortedRuns.runs(section);
    // Merging compares ids, so they are read even if the caller needs none.
    ReadMode runMode = runs.size() > 1 && mode == ReadMode.DOCUMENTS ? ReadMode.WITH_IDS : mode;
    List<RunCursor> cursors = new ArrayList<>();
    for (List<DataFile> run : runs) {
      boolean oldest = cursors.isEmpty();
      List<DataFileScan> scans = new ArrayList<>();
      run.forEach(file -> scans.add(scan(file, filter, projection, oldest)));
      cursors.add(new RunCursor(scans, runMode));
    }
    return new RunMerger(cursors);
  }

  /** For a look-up of one id, keeps only the newest file that has it. Reads only ids. */
  private List<DataFile> narrow(List<DataFile> section) throws IOException {
    if (filter.ids().ranges().size() > 1 || !filter.ids().isLookUp()) {
      return section;
    }
    List<DataFile> files = new ArrayList<>(section);
    files.sort(Comparator.comparingLong(DataFile::sequenceNumber).reversed());
    int newest = 0;
    while (newest < files.size() - 1 && !hasWantedId(files.get(newest))) {
      newest++;
    }
    return files.subList(newest, newest + 1);
  }

  private boolean hasWantedId(DataFile file) throws IOException {
    Projection nothing = Projection.of(Collections.emptyList());
    DataFileScan scan = scan(file, Filter.of(filter.ids()), nothing, false);
    try (DataFileReader ids = new DataFileReader(scan, ReadMode.WITH_DELETIONS)) {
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

  private DataFileScan scan(DataFile file, Filter rows, Projection columns, boolean inOldestRun) {
    return new DataFileScan(file, table.schemas().rowTypeOf(file), rows, columns, inOldestRun);
  }
}
