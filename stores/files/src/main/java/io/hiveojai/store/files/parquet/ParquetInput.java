package io.hiveojai.store.files.parquet;

import io.hiveojai.function.IOSupplier;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.files.fs.ForwardingFileIO;
import io.hiveojai.store.files.fs.UnreadableFileException;
import java.io.IOException;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.SeekableInputStream;

/** A data file as Parquet reads it. It tells a failure of the file system from damage. */
final class ParquetInput extends SeekableInputStream {
  private final Path path;
  private final SeekableInputStream stored;

  private ParquetInput(DataFile file) throws IOException {
    path = file.path;
    stored = call(() -> file.io.newInputStream(path));
  }

  /** Parquet opens files through a FileIO. This one opens the given file. */
  static FileIO of(DataFile file) {
    return new ForwardingFileIO(file.io) {
      private static final long serialVersionUID = 1;

      @Override
      public SeekableInputStream newInputStream(Path ignored) throws IOException {
        return new ParquetInput(file);
      }
    };
  }

  @Override
  public void seek(long to) throws IOException {
    call(
        () -> {
          stored.seek(to);
          return to;
        });
  }

  @Override
  public long getPos() throws IOException {
    return stored.getPos();
  }

  @Override
  public int read() throws IOException {
    return call(stored::read);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    return call(() -> stored.read(into, offset, length));
  }

  @Override
  public void close() throws IOException {
    stored.close();
  }

  private <T> T call(IOSupplier<T> call) throws IOException {
    try {
      return call.get();
    } catch (IOException e) {
      throw UnreadableFileException.from(path, e);
    }
  }
}
