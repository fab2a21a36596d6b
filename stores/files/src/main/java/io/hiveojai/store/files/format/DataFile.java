package io.hiveojai.store.files.format;

import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.paimon.data.BinaryArray;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataFileMetaSerializer;
import org.apache.paimon.io.DataInputView;
import org.apache.paimon.io.DataInputViewStreamWrapper;

/** A Parquet file with one row for each of its ids, in id order, and its manifest entry. */
public final class DataFile {

  /** The documents' encoded size in a file's name. Only files with checksums have it. */
  private static final Pattern SIZE_IN_NAME = Pattern.compile("-s(\\d{1,18})-");

  /** Hive takes a table's data to be ten times its stored size, unless a site has changed that. */
  private static final int USUAL_COMPRESSION = 10;

  public final DataFileMeta meta;
  public final int bucket;
  public final FileIO io;
  public final Path path;
  public final byte[] firstId;
  public final byte[] lastId;

  /** The encoded size of its documents, or -1 if its name does not tell. */
  public final long documentBytes;

  private final Path root;

  /** {@code root} is the folder of the table, or of the write that has staged the file. */
  public DataFile(FileIO io, Path root, int bucket, DataFileMeta meta) {
    this.meta = meta;
    this.bucket = bucket;
    this.io = io;
    this.root = root;
    path = pathIn(root);
    // Paimon's BinaryRow stores a string and a byte array alike, so this suits both id types.
    firstId = meta.minKey().getBinary(0);
    lastId = meta.maxKey().getBinary(0);
    Matcher size = SIZE_IN_NAME.matcher(meta.fileName());
    documentBytes = size.find() ? Long.parseLong(size.group(1)) : -1;
  }

  public static Path bucketFolder(Path root, int bucket) {
    return new Path(root, "bucket-" + bucket);
  }

  public Path pathIn(Path otherRoot) {
    return new Path(bucketFolder(otherRoot, bucket), name());
  }

  /** Describes this file under a new, unique name, which promises {@link BlockChecksums}. */
  public DataFile renamed(FileIO newIo, Path newRoot, long size) {
    String prefix = ParquetBatchSize.filePrefix(ParquetBatchSize.rowsFor(this));
    String name = prefix + "s" + size + "-" + UUID.randomUUID() + ".parquet";
    return new DataFile(newIo, newRoot, bucket, meta.rename(name));
  }

  public boolean hasChecksums() {
    return documentBytes >= 0;
  }

  /** Its size for planning: the stored size, or more if its documents compress unusually well. */
  public long weight() {
    return Math.max(bytes(), documentBytes / USUAL_COMPRESSION);
  }

  public String name() {
    return meta.fileName();
  }

  public long bytes() {
    return meta.fileSize();
  }

  /** Of two rows with the same id, the one in the file with the higher number wins. */
  public long sequenceNumber() {
    return meta.minSequenceNumber();
  }

  public long rows() {
    return meta.rowCount();
  }

  public DataFile withSequenceNumber(long number) {
    return new DataFile(io, root, bucket, meta.assignSequenceNumber(number, number));
  }

  public IdSet idRange() {
    return IdSet.between(firstId, IdRange.successor(lastId));
  }

  public boolean hasDeletions() {
    return meta.deleteRowCount().orElse(1L) > 0;
  }

  /** False only if the file's statistics show that the overflow is NULL in every row. */
  public boolean hasOverflow() {
    BinaryArray nulls = meta.valueStats().nullCounts();
    return meta.valueStatsCols() != null
        || nulls.size() <= DataFileColumns.OVERFLOW_COLUMN
        || nulls.isNullAt(DataFileColumns.OVERFLOW_COLUMN)
        || nulls.getLong(DataFileColumns.OVERFLOW_COLUMN) != meta.rowCount();
  }

  /** Returns those of the files whose range of ids has one of these ids. */
  public static List<DataFile> thatMayHold(IdSet ids, List<DataFile> files) {
    List<DataFile> kept = new ArrayList<>(files);
    kept.removeIf(file -> !ids.hasAny(file.firstId, file.lastId));
    return kept;
  }

  public static long weightOf(List<DataFile> files) {
    return files.stream().mapToLong(DataFile::weight).sum();
  }

  public static long rowsOf(List<DataFile> files) {
    return files.stream().mapToLong(DataFile::rows).sum();
  }

  public static long maxSequenceNumber(List<DataFile> files) {
    return files.stream().mapToLong(DataFile::sequenceNumber).max().orElse(0);
  }

  public static void write(List<DataFile> files, DataOutput out) throws IOException {
    DataFileMetaSerializer serializer = new DataFileMetaSerializer();
    out.writeInt(files.size());
    for (DataFile file : files) {
      out.writeInt(file.bucket);
      out.write(serializer.serializeToBytes(file.meta));
    }
  }

  public static List<DataFile> read(FileIO io, Path root, DataInputStream in) throws IOException {
    DataFileMetaSerializer serializer = new DataFileMetaSerializer();
    DataInputView view = new DataInputViewStreamWrapper(in);
    List<DataFile> files = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      files.add(new DataFile(io, root, in.readInt(), serializer.deserialize(view)));
    }
    return files;
  }
}
