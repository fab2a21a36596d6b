package io.hiveojai.store.files.section;

import io.hiveojai.document.ByteBuilder;
import io.hiveojai.store.files.page.PageCodec;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;

/**
 * Writes a new file of sections. An empty section takes no room. Any other is a checksum and then
 * its content. The last one is the footer, and is followed by its length and a magic number.
 *
 * <p>If it is closed without {@link #finish}, it deletes the file.
 */
public final class SectionWriter implements Closeable {
  static final int MAGIC = 0x4F4A4132;
  static final int TRAILER_BYTES = 2 * Integer.BYTES;
  private static final int BUFFER_BYTES = 64 << 10;

  private final FileIO io;
  private final Path path;
  private final DataOutputStream out;
  private final IntStream.Builder lengths = IntStream.builder();
  private boolean finished;

  /** The name must be new: see {@link StoredFile#newName}. */
  public SectionWriter(FileIO io, Path folder, String name) throws IOException {
    this.io = io;
    path = new Path(folder, name);
    out =
        new DataOutputStream(
            new BufferedOutputStream(io.newOutputStream(path, false), BUFFER_BYTES));
  }

  public void add(ByteBuilder content) throws IOException {
    add(content.array(), 0, content.length());
  }

  public void add(byte[] content, int start, int length) throws IOException {
    lengths.add(length == 0 ? 0 : Integer.BYTES + length);
    if (length > 0) {
      write(content, start, length);
    }
  }

  /** The number of bytes so far. */
  public int size() {
    return out.size();
  }

  /** Ends the file with a footer, which holds the sections' lengths and then the summary. */
  public StoredFile finish(PageCodec codec, ByteBuilder summary) throws IOException {
    ByteBuilder footer = new ByteBuilder();
    codec.writeCountedInts(lengths.build().toArray(), footer);
    codec.writeCountedBytes(summary.toArray(), footer);
    int checksum = write(footer.array(), 0, footer.length());
    out.writeInt(Integer.BYTES + footer.length());
    out.writeInt(MAGIC);
    out.close();
    finished = true;
    return new StoredFile(path.getName(), out.size(), checksum);
  }

  @Override
  public void close() throws IOException {
    if (!finished) {
      try {
        out.close();
      } finally {
        io.deleteQuietly(path);
      }
    }
  }

  private int write(byte[] content, int start, int length) throws IOException {
    int checksum = checksumOf(out.size(), content, start, length);
    out.writeInt(checksum);
    out.write(content, start, length);
    return checksum;
  }

  /** The section's position counts too, so that one which has moved does not pass. */
  static int checksumOf(int position, byte[] content, int start, int length) {
    CRC32 crc = new CRC32();
    crc.update(content, start, length);
    return (int) crc.getValue() ^ position;
  }
}
