package io.hiveojai.store.files.index;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.projection.Projection;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.store.files.columns.BlockStatistics;
import io.hiveojai.store.files.columns.ColumnFile;
import io.hiveojai.store.files.columns.ColumnFileReader;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.page.PageCodec;
import io.hiveojai.store.files.scan.ReadMode;
import io.hiveojai.store.files.section.SectionWriter;
import io.hiveojai.store.files.shred.ColumnFileWriter;
import io.hiveojai.store.filter.Filter;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.ojai.Value.Type;

/**
 * Builds the index file of a data file, by reading the indexed paths from it. So an index can be
 * added later without rewriting any document.
 */
public final class IndexWriter {
  /** A look-up of one value decodes one section. */
  private static final int ENTRIES_PER_SECTION = 2048;

  private final List<List<String>> paths;

  /** Stands for the list of paths, so that a change of the list shows in the table's metadata. */
  private final long signature;

  public IndexWriter(List<List<String>> paths) {
    this.paths = paths;
    Hasher hasher = Hashing.murmur3_128().newHasher();
    for (List<String> path : paths) {
      hasher.putInt(path.size());
      path.forEach(key -> hasher.putInt(key.length()).putUnencodedChars(FieldNames.fold(key)));
    }
    signature = hasher.hash().asLong();
  }

  /** Whether the file lacks an index that it should have, or has one for other paths. */
  public boolean isOutdated(DataFile file) {
    DataFile.Index index = file.index();
    return index == null ? needsIndex(file) : index.signature != signature;
  }

  /** Returns the file with a new index beside it, or with none if it needs none. */
  public DataFile index(DataFile file, Runnable heartbeat) throws IOException {
    if (!needsIndex(file)) {
      return file.withIndex(null);
    }
    PageCodec codec = new PageCodec();
    ByteBuilder summary = new ByteBuilder();
    DataOutputStream listed = new DataOutputStream(summary);
    listed.writeInt(paths.size());
    try (SectionWriter out =
        new SectionWriter(file.io, file.path.getParent(), file.stored.newNameBeside("index"))) {
      int sections = 0;
      for (List<String> path : paths) {
        PathEntries entries = collect(file, path, codec, heartbeat);
        long[] firstEntries = write(entries.sorted(), codec, out);
        new PathIndex(path, entries.blocksByClass, sections, firstEntries).write(listed);
        sections += firstEntries.length;
      }
      return file.withIndex(new DataFile.Index(out.finish(codec, summary), signature));
    }
  }

  /** A file of one block is read about as fast as its index would be. */
  private boolean needsIndex(DataFile file) {
    return !paths.isEmpty()
        && file.parquet == null
        && file.rows > file.deletions
        && (file.rows > ColumnFileWriter.BLOCK_ROWS
            || file.documentBytes > ColumnFileWriter.BLOCK_BYTES);
  }

  private static PathEntries collect(
      DataFile file, List<String> path, PageCodec codec, Runnable heartbeat) throws IOException {
    try (ColumnFile columns = new ColumnFile(file, codec);
        ColumnFileReader reader =
            new ColumnFileReader(
                columns,
                new BlockStatistics(columns).all(),
                Filter.ALL,
                Projection.of(Collections.singleton(path)),
                ReadMode.DOCUMENTS)) {
      PathEntries entries = new PathEntries(path, columns.footer.blocks());
      while (reader.next()) {
        heartbeat.run();
        entries.block = reader.block();
        for (int i = 0; i < reader.size(); i++) {
          reader.push(reader.selected()[i], entries.document());
        }
      }
      return entries;
    }
  }

  /** Returns the first entry of each section. */
  private static long[] write(long[] entries, PageCodec codec, SectionWriter out)
      throws IOException {
    long[] firstEntries =
        new long[(entries.length + ENTRIES_PER_SECTION - 1) / ENTRIES_PER_SECTION];
    ScalarVector page = new ScalarVector(Shape.of(Type.LONG));
    ByteBuilder section = new ByteBuilder();
    for (int i = 0; i < firstEntries.length; i++) {
      int first = i * ENTRIES_PER_SECTION;
      firstEntries[i] = entries[first];
      page.size = Math.min(ENTRIES_PER_SECTION, entries.length - first);
      page.reserve(page.size);
      System.arraycopy(entries, first, page.longs, 0, page.size);
      section.clear();
      codec.writeCounted(page, section);
      out.add(section);
    }
    return firstEntries;
  }
}
