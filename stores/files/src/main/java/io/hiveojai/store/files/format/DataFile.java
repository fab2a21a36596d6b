package io.hiveojai.store.files.format;

import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.fs.RangeReads;
import io.hiveojai.store.files.fs.StoreFileSystem;
import io.hiveojai.store.files.page.PageCodec;
import io.hiveojai.store.files.section.SectionFooter;
import io.hiveojai.store.files.section.SectionReader;
import io.hiveojai.store.files.section.StoredFile;
import io.hiveojai.store.id.IdRange;
import io.hiveojai.store.id.IdSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file with one row for each of its ids, in id order. A row is a document, or marks the deletion
 * of one. Of all rows with one id, that in the file with the highest sequence number counts, and
 * the others are <i>replaced</i>. Immutable.
 */
public final class DataFile {
  /** The low bits of a sequence number order the tasks of one write. */
  public static final int PART_BITS = 20;

  /** Hive takes a table's data to be ten times its stored size, unless a site has changed that. */
  private static final int USUAL_COMPRESSION = 10;

  private static final int FOOTERS_AHEAD = 32;

  public final FileIO io;
  public final int bucket;
  public final StoredFile stored;
  public final Path path;
  public final long rows;

  /** How many of the rows mark deletions. */
  public final long deletions;

  /** The encoded size of its documents, or 0 if that is not known. */
  public final long documentBytes;

  public final byte[] firstId;
  public final byte[] lastId;

  /** Null unless the file is of format 1. */
  public final @Nullable Parquet parquet;

  private final Path root;
  private final Rows content;
  private long sequenceNumber;
  private long markedThrough;
  private @Nullable DeletionVector deletionVector;
  private @Nullable BitSet unsavedMarks;
  private @Nullable Index index;

  /** {@code root} is the folder of the table, or of the write that has staged the file. */
  public DataFile(
      FileIO io,
      Path root,
      int bucket,
      StoredFile stored,
      Rows content,
      @Nullable Parquet parquet) {
    this.io = io;
    this.root = root;
    this.bucket = bucket;
    this.stored = stored;
    this.content = content;
    this.parquet = parquet;
    path = new Path(bucketFolder(root, bucket), stored.name);
    rows = content.rows;
    deletions = content.deletions;
    documentBytes = content.documentBytes;
    firstId = content.firstId;
    lastId = content.lastId;
  }

  public static Path bucketFolder(Path root, int bucket) {
    return new Path(root, "bucket-" + bucket);
  }

  public String name() {
    return stored.name;
  }

  /** The file itself, and the files with its deletion vector and its index, which are beside it. */
  public List<StoredFile> storedFiles() {
    List<StoredFile> files = new ArrayList<>();
    files.add(stored);
    if (deletionVector != null) {
      files.add(deletionVector.stored);
    }
    if (index != null) {
      files.add(index.stored);
    }
    return files;
  }

  public Path pathOf(StoredFile file) {
    return new Path(path.getParent(), file.name);
  }

  /** Fails unless each of the {@link #storedFiles} is there, with its length. */
  public void requireStored(StoreFileSystem fs) throws IOException {
    for (StoredFile file : storedFiles()) {
      Path place = pathOf(file);
      if (!DamagedFileException.reading(place, () -> fs.hasLength(place, file.bytes))) {
        throw DamagedFileException.damaged(place, "its length has changed");
      }
    }
  }

  /** Starts to fetch the footers of the first few files, if they are on an object store. */
  public static void fetchFooters(List<DataFile> files) {
    for (DataFile file : files.subList(0, Math.min(files.size(), FOOTERS_AHEAD))) {
      RangeReads store = RangeReads.of(file.io);
      if (store != null && file.parquet == null) {
        store.fetchTail(file.path, file.stored.bytes);
        DeletionVector vector = file.deletionVector;
        if (vector != null) {
          store.fetchTail(file.pathOf(vector.stored), vector.stored.bytes);
        }
      }
    }
  }

  /** Deletes a file that no snapshot lists, and those beside it. */
  public void deleteQuietly() {
    storedFiles().forEach(file -> io.deleteQuietly(pathOf(file)));
  }

  /** Opens one of the {@link #storedFiles}. */
  public SectionReader open(StoredFile file, PageCodec codec, @Nullable SectionFooter footer) {
    return new SectionReader(io, path.getParent(), file, codec, footer);
  }

  /** Its size for planning: the stored size, or more if its documents compress unusually well. */
  public long weight() {
    return Math.max(stored.bytes, documentBytes / USUAL_COMPRESSION);
  }

  public long sequenceNumber() {
    return sequenceNumber;
  }

  /** The snapshot that added the file, or the newest of the files that it was merged from. */
  public long snapshotId() {
    return sequenceNumber >> PART_BITS;
  }

  /** Each row that a commit up to this snapshot has replaced is in the deletion vector. */
  public long markedThrough() {
    return markedThrough;
  }

  /** Whether a file of the same bucket may replace rows that the deletion vector lacks. */
  public boolean lacksMarksOf(DataFile other) {
    return other.snapshotId() > markedThrough
        && other.sequenceNumber > sequenceNumber
        && IdRange.compare(firstId, other.lastId) <= 0
        && IdRange.compare(other.firstId, lastId) <= 0;
  }

  public @Nullable DeletionVector deletionVector() {
    return deletionVector;
  }

  /** All replaced rows, if a reader has worked them out. They are then used instead. */
  @Nullable BitSet unsavedMarks() {
    return unsavedMarks;
  }

  public boolean hasReplacedRows() {
    return deletionVector != null || unsavedMarks != null;
  }

  /** The number of rows that are known to be replaced. */
  public long replacedRows() {
    if (unsavedMarks != null) {
      return unsavedMarks.cardinality();
    }
    return deletionVector == null ? 0 : deletionVector.rows;
  }

  public @Nullable Index index() {
    return index;
  }

  public IdSet idRange() {
    return IdSet.between(firstId, IdRange.successor(lastId));
  }

  public DataFile withSequenceNumber(long number) {
    DataFile copy = copy(io, root, stored);
    copy.sequenceNumber = number;
    return copy;
  }

  public DataFile withMarkedThrough(long snapshotId) {
    DataFile copy = copy(io, root, stored);
    copy.markedThrough = snapshotId;
    return copy;
  }

  public DataFile withDeletionVector(@Nullable DeletionVector vector) {
    DataFile copy = copy(io, root, stored);
    copy.deletionVector = vector;
    copy.unsavedMarks = null;
    return copy;
  }

  /** Takes the positions of all replaced rows, which only this process will know of. */
  public DataFile withUnsavedMarks(BitSet replaced) {
    DataFile copy = copy(io, root, stored);
    copy.unsavedMarks = replaced;
    return copy;
  }

  public DataFile withIndex(@Nullable Index newIndex) {
    DataFile copy = copy(io, root, stored);
    copy.index = newIndex;
    return copy;
  }

  /** Describes a copy of the file, or the file after it has moved, under another root. */
  public DataFile copy(FileIO newIo, Path newRoot, StoredFile file) {
    DataFile copy = new DataFile(newIo, newRoot, bucket, file, content, parquet);
    copy.sequenceNumber = sequenceNumber;
    copy.markedThrough = markedThrough;
    copy.deletionVector = deletionVector;
    copy.unsavedMarks = unsavedMarks;
    copy.index = index;
    return copy;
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
    return files.stream().mapToLong(file -> file.rows).sum();
  }

  public static long maxSequenceNumber(List<DataFile> files) {
    return files.stream().mapToLong(DataFile::sequenceNumber).max().orElse(0);
  }

  /** What is in a file, as the fields of the same names describe it. */
  public static final class Rows {
    final long rows;
    final long deletions;
    final long documentBytes;
    final byte[] firstId;
    final byte[] lastId;

    public Rows(long rows, long deletions, long documentBytes, byte[] firstId, byte[] lastId) {
      this.rows = rows;
      this.deletions = deletions;
      this.documentBytes = documentBytes;
      this.firstId = firstId;
      this.lastId = lastId;
    }
  }

  /** What a reader must know of a file of format 1. */
  public static final class Parquet {
    /** The schema whose columns the file has. */
    public final long schemaId;

    /** Whether a document may have a field that is in no typed column. */
    public final boolean hasOverflow;

    public Parquet(long schemaId, boolean hasOverflow) {
      this.schemaId = schemaId;
      this.hasOverflow = hasOverflow;
    }
  }

  /** Where the bitmap of a file's replaced rows is. */
  public static final class DeletionVector {
    public final StoredFile stored;
    public final int section;
    final long rows;

    DeletionVector(StoredFile stored, int section, long rows) {
      this.stored = stored;
      this.section = section;
      this.rows = rows;
    }
  }

  /** A file's index, and a number that stands for the list of paths that it covers. */
  public static final class Index {
    public final StoredFile stored;
    public final long signature;

    public Index(StoredFile stored, long signature) {
      this.stored = stored;
      this.signature = signature;
    }
  }
}
