package io.hiveojai.store.files.columns;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.layout.ColumnFooter;
import io.hiveojai.store.files.layout.Layout;
import io.hiveojai.store.files.page.PageCodec;
import io.hiveojai.store.files.section.SectionReader;
import java.io.Closeable;
import java.io.IOException;
import java.util.BitSet;
import org.apache.paimon.fs.Path;
import org.jspecify.annotations.Nullable;

/** An open data file of format 2, from which the pages of any column can be decoded. */
public final class ColumnFile implements Closeable {
  /** By path, as a file never changes. The weight is about the number of bytes. */
  private static final Cache<Path, ColumnFooter> FOOTERS =
      CacheBuilder.newBuilder()
          .softValues()
          .concurrencyLevel(1)
          .maximumWeight(32 << 20)
          .<Path, ColumnFooter>weigher(
              (path, footer) ->
                  Integer.BYTES * footer.sections.sections() + 150 * footer.layout.columnCount())
          .build();

  public final DataFile file;
  public final ColumnFooter footer;

  final SectionReader sections;

  private final @Nullable ColumnReader[] columns;
  private @Nullable ScalarVector idBounds;

  /** Files that one thread reads side by side should share a codec, and so its buffers. */
  public ColumnFile(DataFile file, PageCodec codec) throws IOException {
    this.file = file;
    ColumnFooter known = FOOTERS.getIfPresent(file.path);
    sections = file.open(file.stored, codec, known == null ? null : known.sections);
    try {
      footer = known == null ? new ColumnFooter(sections.footer(), codec) : known;
    } catch (IOException | RuntimeException e) {
      sections.close();
      throw DamagedFileException.from(file.path, e);
    }
    FOOTERS.put(file.path, footer);
    columns = new ColumnReader[footer.layout.columnCount()];
  }

  public static ColumnFooter footerOf(DataFile file) throws IOException {
    try (ColumnFile open = new ColumnFile(file, new PageCodec())) {
      return open.footer;
    }
  }

  public byte[] firstIdOf(int block) throws IOException {
    return block == 0 ? file.firstId : idBounds().copyBytes(2 * block);
  }

  byte[] lastIdOf(int block) throws IOException {
    return block == footer.blocks() - 1 ? file.lastId : idBounds().copyBytes(2 * block + 1);
  }

  /** The lowest and the highest value of each page of a scalar that has some value. */
  ScalarVector boundsOf(Layout scalar) throws IOException {
    DocumentDecoder in = sections.newWindow().read(footer.boundsOf(scalar.column));
    return sections.codec.readCounted(in, scalar.shape);
  }

  /** Every caller gets the same reader, so that a page is decoded once. */
  ColumnReader column(int column, Shape shape) {
    ColumnReader reader = columns[column];
    if (reader == null) {
      reader = new ColumnReader(this, column, shape);
      columns[column] = reader;
    }
    return reader;
  }

  /** Adds the sections of a block for each column that has a reader. */
  void addSectionsInUse(int block, BitSet wanted) {
    for (int column = 0; column < columns.length; column++) {
      if (columns[column] != null) {
        addSections(column, block, wanted);
      }
    }
  }

  void addSections(int column, int block, BitSet wanted) {
    if (footer.hasValues(column, block)) {
      wanted.set(footer.dictionaryOf(column, block));
      wanted.set(footer.pageOf(column, block));
    }
  }

  @Override
  public void close() throws IOException {
    sections.close();
  }

  private ScalarVector idBounds() throws IOException {
    if (idBounds == null) {
      idBounds = boundsOf(footer.layout.ids());
    }
    return idBounds;
  }
}
