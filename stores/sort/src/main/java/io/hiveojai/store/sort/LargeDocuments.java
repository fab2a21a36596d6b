package io.hiveojai.store.sort;

import io.hiveojai.document.ByteBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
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

  /** Returns a reference to the document: its position and length. All are added before a read. */
  ByteBuilder add(ByteBuilder fields) throws IOException {
    if (file == null) {
      file = new RandomAccessFile(spill.newFile(), "rw");
    }
    ByteBuffer reference = ByteBuffer.allocate(Long.BYTES + Integer.BYTES);
    reference.putLong(file.getFilePointer()).putInt(fields.length());
    file.write(fields.array(), 0, fields.length());
    return ByteBuilder.of(reference.array());
  }

  byte[] read(byte[] reference) throws IOException {
    RandomAccessFile written = Objects.requireNonNull(file);
    ByteBuffer place = ByteBuffer.wrap(reference);
    written.seek(place.getLong());
    byte[] fields = new byte[place.getInt()];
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
