package io.hiveojai.store.sort;

import io.hiveojai.document.ByteBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps large documents on local disk while only their ids are sorted. Merging the sort's spilled
 * runs holds a record of each run in memory, which must therefore be small.
 */
final class LargeDocuments implements Closeable {
  static final int LARGE_BYTES = 128 << 10;

  private final SpillFolder spill;
  private @Nullable RandomAccessFile file;

  LargeDocuments(SpillFolder spill) {
    this.spill = spill;
  }

  /** Returns where the document is. All are added before any is read. */
  long add(ByteBuilder fields) throws IOException {
    if (file == null) {
      file = new RandomAccessFile(spill.manager().createChannel().getPathFile(), "rw");
    }
    long position = file.getFilePointer();
    file.writeInt(fields.length());
    file.write(fields.array(), 0, fields.length());
    return position;
  }

  byte[] read(long position) throws IOException {
    RandomAccessFile written = Objects.requireNonNull(file);
    written.seek(position);
    byte[] fields = new byte[written.readInt()];
    written.readFully(fields);
    return fields;
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
