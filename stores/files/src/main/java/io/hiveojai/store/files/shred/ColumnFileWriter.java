package io.hiveojai.store.files.shred;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.document.vector.UnionVector;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.layout.ColumnFooter;
import io.hiveojai.store.files.layout.Layout;
import io.hiveojai.store.files.layout.LayoutChooser;
import io.hiveojai.store.files.page.PageCodec;
import io.hiveojai.store.files.section.SectionWriter;
import io.hiveojai.store.files.section.StoredFile;
import io.hiveojai.store.id.IdType;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Writes one data file from rows in id order. It holds back the first block of documents, and
 * chooses the file's layout from them. If it is closed without {@link #finish}, it deletes the
 * file.
 */
public final class ColumnFileWriter implements Closeable {
  /** A block is the least that a reader decodes, even for one document. */
  public static final int BLOCK_ROWS = 4096;

  public static final int BLOCK_BYTES = 4 << 20;

  /** Absent members take no bytes in a document, but writers and readers keep a tag for each. */
  static final int BLOCK_TAGS = 8 << 20;

  /** The writer holds a stripe's pages in memory. */
  public static final int STRIPE_BYTES = 12 << 20;

  private static final int STRIPE_BLOCKS = 32;

  // A file is the least that a compaction rewrites, so each of these keeps that work small.
  private static final int FILE_ROWS = 2 << 20;
  private static final int FILE_BYTES = 32 << 20;
  private static final int FILE_DOCUMENT_BYTES = 384 << 20;

  /** A file whose documents have outgrown its layout ends early, but has this many blocks. */
  private static final int LEAST_BLOCKS = 4;

  private static final byte[] NO_FIELDS = {};

  private final FileIO io;
  private final Path root;
  private final int bucket;
  private final IdType idType;
  private final int mostPaths;
  private final SectionWriter out;
  private final DocumentDecoder in = new DocumentDecoder();
  private final ScalarVector ids = ScalarVector.ofBytes();
  private final byte[] deletionTags = new byte[BLOCK_ROWS];
  private final IntStream.Builder firstRows = IntStream.builder().add(0);
  private final IntStream.Builder firstBlocks = IntStream.builder().add(0);
  private Sample sample = new Sample();
  private @Nullable Shredding shredding;
  private byte[] firstId = {};
  private byte[] lastId = {};
  private int rows;
  private int deletions;
  private int deletionsBefore;
  private long documentBytes;
  private long documentBytesBefore;
  private int blocks;
  private int blocksBefore;
  private double misfitsInSample;
  private boolean full;

  /** {@code root} is the folder of the table, or of the write that stages the file. */
  public ColumnFileWriter(
      FileIO io, Path root, int bucket, UUID write, IdType idType, int mostPaths)
      throws IOException {
    this.io = io;
    this.root = root;
    this.bucket = bucket;
    this.idType = idType;
    this.mostPaths = mostPaths;
    out =
        new SectionWriter(
            io, DataFile.bucketFolder(root, bucket), StoredFile.newName("data", write));
  }

  /** Takes the encoded fields from the first {@code length} bytes. */
  public void write(byte[] id, byte[] fields, int length) throws IOException {
    add(id, fields, length, UnionVector.ABSENT);
  }

  /** Writes a row that hides the id's document in older files. */
  public void delete(byte[] id) throws IOException {
    add(id, NO_FIELDS, 0, UnionVector.NULL);
  }

  /** Whether the next row should go to a new file. */
  public boolean isFull() {
    return full;
  }

  /** The file must have a row. */
  public DataFile finish() throws IOException {
    Shredding done = shredding == null ? shredSample() : shredding;
    if (ids.size > 0) {
      endBlock(done);
    }
    if (blocks > blocksBefore) {
      endStripe(done.columns);
    }
    for (ColumnWriter column : done.columns.all) {
      column.endFile(out);
    }
    PageCodec codec = done.columns.codec;
    int[] kilobytes = Arrays.stream(done.columns.all).mapToInt(ColumnWriter::kilobytes).toArray();
    ByteBuilder summary =
        ColumnFooter.summary(
            done.layout,
            firstRows.build().toArray(),
            firstBlocks.build().toArray(),
            kilobytes,
            codec);
    DataFile.Rows content = new DataFile.Rows(rows, deletions, documentBytes, firstId, lastId);
    return new DataFile(io, root, bucket, out.finish(codec, summary), content, null);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  private void add(byte[] id, byte[] fields, int length, int deletionTag) throws IOException {
    if (shredding != null) {
      in.reset(fields, 0);
      shred(shredding, id, length, deletionTag);
      return;
    }
    sample.deletionTags[sample.ids.size] = (byte) deletionTag;
    sample.ids.addBytes(id, 0, id.length);
    sample.fields.addBytes(fields, 0, length);
    sample.bytes += id.length + length;
    if (sample.ids.size == BLOCK_ROWS || sample.bytes >= BLOCK_BYTES) {
      shredSample();
    }
  }

  /** Adds the row whose fields run from the cursor of {@link #in} to {@code end}. */
  private void shred(Shredding current, byte[] id, int end, int deletionTag) throws IOException {
    deletionTags[ids.size] = (byte) deletionTag;
    deletions += deletionTag == UnionVector.NULL ? 1 : 0;
    ids.addBytes(id, 0, id.length);
    rows++;
    documentBytes += id.length + end - in.position();
    current.documents.addFields(in, end, 1);
    if (ids.size == BLOCK_ROWS
        || documentBytes - documentBytesBefore >= BLOCK_BYTES
        || current.columns.memberTags >= BLOCK_TAGS) {
      endBlock(current);
    }
  }

  private void endBlock(Shredding current) throws IOException {
    ShreddedColumns columns = current.columns;
    int count = ids.size;
    firstId = blocks == 0 ? ids.copyBytes(0) : firstId;
    lastId = ids.copyBytes(count - 1);
    current.documents.endBlock();
    columns.all[current.layout.ids().column].writeIds(ids);
    if (deletions > deletionsBefore) {
      columns.all[Layout.DELETIONS_COLUMN].writeTags(deletionTags, count);
    }
    long buffered = 0;
    for (ColumnWriter column : columns.all) {
      column.endBlock();
      buffered += column.size();
    }
    double misfits = (double) columns.misfits / count;
    misfitsInSample = blocks == 0 ? misfits : misfitsInSample;
    columns.misfits = 0;
    columns.memberTags = 0;
    firstRows.add(rows);
    blocks++;
    deletionsBefore = deletions;
    documentBytesBefore = documentBytes;
    full =
        rows >= FILE_ROWS
            || out.size() + buffered >= FILE_BYTES
            || documentBytes >= FILE_DOCUMENT_BYTES
            || (blocks >= LEAST_BLOCKS && misfits > 2 * misfitsInSample + 0.1);
    if (blocks - blocksBefore == STRIPE_BLOCKS || buffered >= STRIPE_BYTES) {
      endStripe(columns);
    }
  }

  private Shredding shredSample() throws IOException {
    Sample held = sample;
    sample = new Sample();
    Shredding chosen = new Shredding(layoutFor(held.fields));
    shredding = chosen;
    for (int row = 0; row < held.ids.size; row++) {
      in.reset(held.fields.bytes, held.fields.offsets[row]);
      shred(chosen, held.ids.copyBytes(row), held.fields.offsets[row + 1], held.deletionTags[row]);
    }
    return chosen;
  }

  private Layout layoutFor(ScalarVector documents) {
    LayoutChooser chooser = new LayoutChooser(mostPaths);
    for (int row = 0; row < documents.size; row++) {
      chooser.add(documents.bytes, documents.offsets[row], documents.length(row));
    }
    return chooser.choose(idType);
  }

  private void endStripe(ShreddedColumns columns) throws IOException {
    for (ColumnWriter column : columns.all) {
      column.endStripe(out);
    }
    firstBlocks.add(blocks);
    blocksBefore = blocks;
  }

  /** The rows that wait for the layout. */
  private static final class Sample {
    final ScalarVector ids = ScalarVector.ofBytes();
    final ScalarVector fields = ScalarVector.ofBytes();
    final byte[] deletionTags = new byte[BLOCK_ROWS];
    long bytes;
  }

  /** What exists once the layout has been chosen. */
  private static final class Shredding {
    final Layout layout;
    final ShreddedColumns columns;
    final ObjectShredder documents;

    Shredding(Layout layout) {
      this.layout = layout;
      columns = new ShreddedColumns(layout);
      documents = new ObjectShredder(layout, columns);
    }
  }
}
