package io.hiveojai.store.files.read;

import io.hiveojai.document.projection.Projection;
import io.hiveojai.store.files.columns.BlockStatistics;
import io.hiveojai.store.files.columns.ColumnFile;
import io.hiveojai.store.files.columns.ColumnFileReader;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.index.IndexReader;
import io.hiveojai.store.files.page.PageCodec;
import io.hiveojai.store.files.parquet.ParquetDocumentReader;
import io.hiveojai.store.files.parquet.ParquetScan;
import io.hiveojai.store.files.scan.DataFileReader;
import io.hiveojai.store.files.scan.ReadMode;
import io.hiveojai.store.files.table.FileTable;
import io.hiveojai.store.filter.FieldTest;
import io.hiveojai.store.filter.Filter;
import io.hiveojai.store.id.IdSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens data files of either format for one scan. It serves one thread. */
final class FileScans {
  private static final Logger LOG = LoggerFactory.getLogger(FileScans.class);

  final Filter filter;
  final Projection projection;
  final ReadMode mode;

  private final FileTable table;
  private final PageCodec codec = new PageCodec();

  FileScans(FileTable table, Filter filter, Projection projection, ReadMode mode) {
    this.table = table;
    this.filter = filter;
    this.projection = projection;
    this.mode = mode;
  }

  /** Reads the ids of all rows, also of those that mark deletions. */
  static FileScans ofIds(FileTable table, IdSet ids) {
    return new FileScans(
        table, Filter.of(ids), Projection.of(Collections.emptyList()), ReadMode.WITH_DELETIONS);
  }

  FileScans withIds() {
    return mode == ReadMode.DOCUMENTS
        ? new FileScans(table, filter, projection, ReadMode.WITH_IDS)
        : this;
  }

  /** Whether it pays to open a file before its turn. A merge has too many files open for that. */
  boolean opensAhead() {
    return mode == ReadMode.DOCUMENTS && table.fs().isObjectStore();
  }

  DataFileReader open(DataFile file) throws IOException {
    if (file.parquet != null) {
      return new ParquetDocumentReader(parquetScan(file), mode);
    }
    ColumnFile columns = new ColumnFile(file, codec);
    try {
      return new ColumnFileReader(columns, wantedBlocks(columns), filter, projection, mode);
    } catch (IOException | RuntimeException e) {
      columns.close();
      throw DamagedFileException.from(file.path, e);
    }
  }

  /** The share of a file's rows that a scan has to look at, from 0 to 1. */
  double wantedShareOf(DataFile file) throws IOException {
    if (file.parquet != null) {
      return 1;
    }
    try (ColumnFile columns = new ColumnFile(file, codec)) {
      BitSet blocks = DamagedFileException.reading(file.path, () -> wantedBlocks(columns));
      return (double) blocks.stream().mapToLong(columns.footer::rowsIn).sum() / (double) file.rows;
    }
  }

  /** Estimates the memory of a reader of the file. */
  long memoryFor(DataFile file) throws IOException {
    return file.parquet == null
        ? ColumnFile.footerOf(file).memoryFor(projection)
        : parquetScan(file).memory();
  }

  private ParquetScan parquetScan(DataFile file) {
    return new ParquetScan(file, table.schemas().rowTypeOf(file), filter, projection);
  }

  private BitSet wantedBlocks(ColumnFile columns) throws IOException {
    BlockStatistics statistics = new BlockStatistics(columns);
    BitSet blocks = statistics.thatMayHold(filter.ids());
    blocks.and(
        filter
            .condition()
            .fold(
                test -> blocksThatMayPass(columns, test),
                all -> combine(statistics.all(), all, BitSet::and),
                any -> combine(new BitSet(), any, BitSet::or)));
    return blocks;
  }

  private BitSet blocksThatMayPass(ColumnFile columns, FieldTest test) {
    try {
      BitSet indexed = indexedBlocks(columns, test);
      return indexed == null ? new BlockStatistics(columns).thatMayPass(test) : indexed;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Null if no index helps. An index only saves work, so a damaged one is passed over. */
  private @Nullable BitSet indexedBlocks(ColumnFile columns, FieldTest test) throws IOException {
    try {
      return IndexReader.blocksThatMayPass(columns, test, codec);
    } catch (DamagedFileException e) {
      LOG.warn("Reading {} without an index: {}", table, e.getMessage());
      return null;
    }
  }

  private static BitSet combine(BitSet start, List<BitSet> parts, BiConsumer<BitSet, BitSet> step) {
    parts.forEach(part -> step.accept(start, part));
    return start;
  }
}
