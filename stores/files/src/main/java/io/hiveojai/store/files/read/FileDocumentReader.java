package io.hiveojai.store.files.read;

import io.hiveojai.document.MapSink;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.vector.BatchSlice;
import io.hiveojai.document.vector.RowSelection;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.format.SortedRuns;
import io.hiveojai.store.files.scan.DataFileReader;
import io.hiveojai.store.files.scan.ReadMode;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.read.DocumentReader;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Reads files of one bucket, a {@link SortedRuns#sections section} at a time. Documents that are
 * read one by one come in id order. Batches come file after file, as that compares no ids, unless
 * the files are so small that the order costs nothing.
 */
public final class FileDocumentReader implements DocumentReader {
  private static final int DOCUMENTS_AT_ONCE = 1024;
  private static final long MOST_ROWS_IN_ORDER = 1 << 15;

  private final FileTable table;
  private final List<DataFile> others;
  private final FileScans scans;
  private final Runnable heartbeat;
  private final Iterator<List<DataFile>> sections;
  private final long rowsInFiles;
  private final MergeSpiller spiller;
  private MergingReader merger = new MergingReader(Collections.emptyList());
  private long rowsBefore;

  /** For {@link #next}: the file and the row of each document in the current batch. */
  private final DataFileReader[] sources = new DataFileReader[DOCUMENTS_AT_ONCE];

  private final int[] rows = new int[DOCUMENTS_AT_ONCE];
  private int size;
  private int position;

  /**
   * @param others the files that may have replaced rows of these. It may list these too.
   * @param heartbeat is called for every batch
   */
  public FileDocumentReader(
      FileTable table,
      List<DataFile> files,
      List<DataFile> others,
      Filter filter,
      Projection projection,
      ReadMode mode,
      Runnable heartbeat) {
    this.table = table;
    this.others = others;
    this.heartbeat = heartbeat;
    scans = new FileScans(table, filter, projection, mode);
    List<DataFile> wanted = DataFile.thatMayHold(filter.ids(), files);
    wanted.removeIf(file -> file.deletions == file.rows && mode != ReadMode.WITH_DELETIONS);
    DataFile.fetchFooters(wanted);
    sections = SortedRuns.sections(wanted).iterator();
    rowsInFiles = DataFile.rowsOf(wanted);
    spiller = new MergeSpiller(table, scans, heartbeat);
  }

  @Override
  public List<BatchSlice> nextBatch(int limit) throws IOException {
    return nextBatch(limit, rowsInFiles <= MOST_ROWS_IN_ORDER);
  }

  @Override
  public boolean next() throws IOException {
    if (++position < size) {
      return true;
    }
    position = 0;
    size = 0;
    for (BatchSlice slice : nextBatch(DOCUMENTS_AT_ONCE, /* inOrder= */ true)) {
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

  private List<BatchSlice> nextBatch(int limit, boolean inOrder) throws IOException {
    try {
      heartbeat.run();
      spiller.touch();
      List<BatchSlice> slices = merger.next(limit);
      while (slices.isEmpty() && sections.hasNext()) {
        rowsBefore += merger.rowsRead();
        spiller.release();
        List<DataFile> files =
            ReplacedRows.mark(table, sections.next(), others, scans.filter.ids(), heartbeat);
        merger =
            open(
                spiller.reduce(
                    inOrder ? SortedRuns.runs(files) : Collections.singletonList(files)));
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

  private MergingReader open(List<List<DataFile>> runs) {
    // Merging compares ids, so they are read even if the caller needs none.
    FileScans own = runs.size() > 1 ? scans.withIds() : scans;
    return new MergingReader(
        runs.stream().map(run -> new RunReader(run, own)).collect(Collectors.toList()));
  }
}
