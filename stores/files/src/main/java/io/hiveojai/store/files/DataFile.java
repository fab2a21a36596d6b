package io.hiveojai.store.files;

import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.paimon.data.BinaryArray;
import org.apache.paimon.format.parquet.ParquetUtil;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataFileMetaSerializer;
import org.apache.paimon.io.DataInputView;
import org.apache.paimon.io.DataOutputView;
import org.apache.paimon.options.Options;
import org.apache.paimon.shade.org.apache.parquet.hadoop.ParquetFileReader;

/** A Parquet file of documents in id order, each id once. */
final class DataFile {
  static final Comparator<DataFile> BY_FIRST_ID = (a, b) -> IdRange.compare(a.firstId, b.firstId);

  /** In a name, this gives the size of the documents. Only a file with checksums has it. */
  private static final Pattern SIZE_IN_NAME = Pattern.compile("-s(\\d{1,18})-");

  /** Hive takes a table's data to be ten times its stored size, unless a site has changed that. */
  private static final int USUAL_COMPRESSION = 10;

  final DataFileMeta meta;
  final int bucket;
  final FileIO io;
  final Path path;
  final byte[] firstId;
  final byte[] lastId;

  /** The encoded size of its documents, or -1 if its name does not tell. */
  final long documentBytes;

  /** The store is the one in whose folder the file is. */
  DataFile(PaimonStore store, int bucket, DataFileMeta meta) {
    this.meta = meta;
    this.bucket = bucket;
    io = store.io();
    path = new Path(store.bucketFolder(bucket), meta.fileName());
    firstId = store.idOf(meta.minKey());
    lastId = store.idOf(meta.maxKey());
    Matcher size = SIZE_IN_NAME.matcher(meta.fileName());
    documentBytes = size.find() ? Long.parseLong(size.group(1)) : -1;
  }

  /** A name that no other file has, for a file with {@link BlockChecksums}. */
  static String newName(int batchRows, long documentBytes) {
    return BatchSize.filePrefix(batchRows)
        + "s"
        + documentBytes
        + "-"
        + UUID.randomUUID()
        + ".parquet";
  }

  boolean hasChecksums() {
    return documentBytes >= 0;
  }

  /** For its footer and its page indexes. */
  ParquetFileReader openParquet() throws IOException {
    return ParquetUtil.getParquetReader(DataFileInput.of(this), path, bytes(), new Options());
  }

  /** Its stored size, or more if its documents compress so well that this would mislead. */
  long weight() {
    return Math.max(bytes(), documentBytes / USUAL_COMPRESSION);
  }

  String name() {
    return meta.fileName();
  }

  long bytes() {
    return meta.fileSize();
  }

  /** Of two documents with one id, the one with the higher stamp counts. */
  long stamp() {
    return meta.minSequenceNumber();
  }

  DataFile stamped(PaimonStore store, long stamp) {
    return new DataFile(store, bucket, meta.assignSequenceNumber(stamp, stamp));
  }

  IdSet idRange() {
    return IdSet.between(firstId, IdRange.successor(lastId));
  }

  boolean hasDeletions() {
    return meta.deleteRowCount().orElse(1L) > 0;
  }

  boolean hasOverflow() {
    BinaryArray nulls = meta.valueStats().nullCounts();
    return meta.valueStatsCols() != null
        || nulls.size() <= Schemas.OVERFLOW_COLUMN
        || nulls.isNullAt(Schemas.OVERFLOW_COLUMN)
        || nulls.getLong(Schemas.OVERFLOW_COLUMN) != meta.rowCount();
  }

  static List<DataFileMeta> metas(List<DataFile> files) {
    return files.stream().map(file -> file.meta).collect(Collectors.toList());
  }

  static long bytesOf(Collection<DataFile> files) {
    return files.stream().mapToLong(DataFile::bytes).sum();
  }

  static long weightOf(Collection<DataFile> files) {
    return files.stream().mapToLong(DataFile::weight).sum();
  }

  static long rowsOf(Collection<DataFile> files) {
    return files.stream().mapToLong(file -> file.meta.rowCount()).sum();
  }

  static long highestStamp(Collection<DataFile> files) {
    return files.stream().mapToLong(DataFile::stamp).max().orElse(0);
  }

  static void write(List<DataFile> files, DataOutputView out) throws IOException {
    DataFileMetaSerializer serializer = new DataFileMetaSerializer();
    out.writeInt(files.size());
    for (DataFile file : files) {
      out.writeInt(file.bucket);
      serializer.serialize(file.meta, out);
    }
  }

  static List<DataFile> read(PaimonStore store, DataInputView in) throws IOException {
    DataFileMetaSerializer serializer = new DataFileMetaSerializer();
    List<DataFile> files = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      files.add(new DataFile(store, in.readInt(), serializer.deserialize(in)));
    }
    return files;
  }
}
