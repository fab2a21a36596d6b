package io.hiveojai.store.files.fs;

import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.io.InputStream;
import org.apache.paimon.fs.ByteArraySeekableStream;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.SeekableInputStream;

/** Checks the {@link MetadataChecksum} of each metadata file that is read. */
final class ChecksumFileIO extends ForwardingFileIO {
  private static final long serialVersionUID = 1;

  ChecksumFileIO(FileIO target) {
    super(target);
  }

  @Override
  public SeekableInputStream newInputStream(Path file) throws IOException {
    // A manifest of format 1 has no checksum, but a failure to read it is no damage either.
    if (!MetadataChecksum.covers(file) && !file.getName().startsWith("manifest-")) {
      return super.newInputStream(file);
    }
    byte[] content;
    try (InputStream in = super.newInputStream(file)) {
      content = ByteStreams.toByteArray(in);
    } catch (IOException e) {
      throw UnreadableFileException.from(file, e);
    }
    MetadataChecksum.check(file, content);
    return new ByteArraySeekableStream(content);
  }
}
