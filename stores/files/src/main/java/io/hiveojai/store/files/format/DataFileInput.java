package io.hiveojai.store.files.format;

import static io.hiveojai.store.files.format.BlockChecksums.BLOCK_BYTES;

import com.google.common.io.ByteStreams;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.fs.ForwardingFileIO;
import io.hiveojai.store.files.fs.UnreadableFileException;
import java.io.IOException;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.SeekableInputStream;
import org.apache.paimon.fs.VectoredReadable;
import org.jspecify.annotations.Nullable;

/**
 * Reads a data file in whole blocks, and checks each against its {@link BlockChecksums} before any
 * of its bytes is used. It keeps the last block, as Parquet reads page indexes a byte at a time.
 */
public final class DataFileInput extends SeekableInputStream {
  private final DataFile file;
  private final long length;
  private final SeekableInputStream stored;
  private final byte[] block = new byte[BLOCK_BYTES];
  private @Nullable BlockChecksums checksums;
  private long blockStart;
  private int blockLength;
  private long position;

  public DataFileInput(DataFile file) throws IOException {
    this.file = file;
    length = file.bytes();
    try {
      stored = file.io.newInputStream(file.path);
    } catch (IOException e) {
      throw UnreadableFileException.from(file.path, e);
    }
  }

  /** Parquet opens files through a FileIO. This one opens the given file with checks. */
  public static FileIO of(DataFile file) {
    return new ForwardingFileIO(file.io) {
      private static final long serialVersionUID = 1;

      @Override
      public SeekableInputStream newInputStream(Path path) throws IOException {
        return new DataFileInput(file);
      }
    };
  }

  @Override
  public void seek(long to) {
    position = to;
  }

  @Override
  public long getPos() {
    return position;
  }

  @Override
  public int read() throws IOException {
    if (position >= length) {
      return -1;
    }
    int at = fillBlock();
    position++;
    return block[at] & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int wanted) throws IOException {
    if (wanted == 0 || position >= length) {
      return wanted == 0 ? 0 : -1;
    }
    int count;
    if (wanted >= BLOCK_BYTES && position % BLOCK_BYTES == 0) {
      count = readBlocks(position, into, offset, wanted - wanted % BLOCK_BYTES);
    } else {
      int at = fillBlock();
      count = Math.min(wanted, blockLength - at);
      System.arraycopy(block, at, into, offset, count);
    }
    position += count;
    return count;
  }

  @Override
  public void close() throws IOException {
    stored.close();
  }

  /** Loads the block that holds the position, if need be, and returns the position in it. */
  private int fillBlock() throws IOException {
    if (position < blockStart || position >= blockStart + blockLength) {
      // Parquet carries on after some failures, so a block that fails must not stay cached.
      blockLength = 0;
      blockStart = position - Math.floorMod(position, (long) BLOCK_BYTES);
      blockLength = readBlocks(blockStart, block, 0, BLOCK_BYTES);
    }
    return (int) (position - blockStart);
  }

  private int readBlocks(long from, byte[] into, int offset, int wanted) throws IOException {
    if (from < 0) {
      throw DamagedFileException.damaged(file.path, "it points to a place before its start");
    }
    if (checksums == null && file.hasChecksums()) {
      checksums = BlockChecksums.read(file.path, length, this::readStored);
    }
    int count = (int) Math.min(wanted, length - from);
    readStored(from, into, offset, count);
    if (checksums != null) {
      checksums.check(from, into, offset, count);
    }
    return count;
  }

  private void readStored(long from, byte[] into, int offset, int count) throws IOException {
    try {
      if (stored instanceof VectoredReadable) {
        ((VectoredReadable) stored).preadFully(from, into, offset, count);
      } else {
        stored.seek(from);
        ByteStreams.readFully(stored, into, offset, count);
      }
    } catch (IOException e) {
      throw UnreadableFileException.from(file.path, e);
    }
  }
}
