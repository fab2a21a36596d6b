package io.hiveojai.store.files.fs;

import com.google.common.io.ByteStreams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.paimon.fs.ByteArraySeekableStream;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.PositionOutputStream;
import org.apache.paimon.fs.SeekableInputStream;

/**
 * Adds a {@link MetadataChecksum} to each metadata file that is written, and checks it when the
 * file is read. Paimon's own reads pass through here too, so it never merges a damaged manifest
 * into a new one.
 */
final class ChecksumFileIO extends ForwardingFileIO {
  private static final long serialVersionUID = 1;

  ChecksumFileIO(FileIO target) {
    super(target);
  }

  @Override
  public SeekableInputStream newInputStream(Path file) throws IOException {
    MetadataChecksum checksum = MetadataChecksum.of(file);
    if (checksum == null) {
      return super.newInputStream(file);
    }
    byte[] content;
    try (InputStream in = super.newInputStream(file)) {
      content = ByteStreams.toByteArray(in);
    } catch (IOException e) {
      throw UnreadableFileException.from(file, e);
    }
    checksum.check(file, content);
    return new ByteArraySeekableStream(content);
  }

  @Override
  public PositionOutputStream newOutputStream(Path file, boolean overwrite) throws IOException {
    MetadataChecksum checksum = MetadataChecksum.of(file);
    PositionOutputStream out = super.newOutputStream(file, overwrite);
    return checksum == null ? out : new Output(out, checksum);
  }

  /** Paimon writes to a temporary name first, which {@link #newOutputStream} cannot recognize. */
  @Override
  public boolean tryToWriteAtomic(Path file, String content) throws IOException {
    MetadataChecksum checksum = MetadataChecksum.of(file);
    return super.tryToWriteAtomic(file, checksum == null ? content : checksum.addTo(content));
  }

  /** Holds the content back until it is complete, because the checksum comes first. */
  private static final class Output extends PositionOutputStream {
    private final OutputStream file;
    private final MetadataChecksum checksum;
    private final ByteArrayOutputStream content = new ByteArrayOutputStream();
    private boolean closed;

    Output(OutputStream file, MetadataChecksum checksum) {
      this.file = file;
      this.checksum = checksum;
    }

    /** Paimon records this as the file's size. */
    @Override
    public long getPos() {
      return (long) content.size() + checksum.addedBytes();
    }

    @Override
    public void write(int value) {
      content.write(value);
    }

    @Override
    public void write(byte[] bytes) {
      write(bytes, 0, bytes.length);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      content.write(bytes, offset, length);
    }

    @Override
    public void flush() {}

    @Override
    public void close() throws IOException {
      if (!closed) {
        closed = true;
        try (OutputStream out = file) {
          out.write(checksum.addTo(content.toByteArray()));
        }
      }
    }
  }
}
