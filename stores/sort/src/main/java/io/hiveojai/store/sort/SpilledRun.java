package io.hiveojai.store.sort;

import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.hiveojai.document.ByteBuilder;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * A run in a local file. The file is a sequence of blocks of whole records, each compressed with
 * LZ4 and preceded by its compressed and its plain length.
 */
final class SpilledRun {
  private static final int BLOCK_BYTES = 64 << 10;
  private static final int HEADER_BYTES = 2 * Integer.BYTES;

  private final File file;
  private long blocks;

  /** Writes the run to the file. */
  SpilledRun(RunCursor run, File file) throws IOException {
    this.file = file;
    Lz4Compressor lz4 = new Lz4Compressor();
    ByteBuilder block = new ByteBuilder();
    byte[] packed = {};
    try (OutputStream out = new FileOutputStream(file)) {
      for (; fill(block, run); blocks++) {
        int most = lz4.maxCompressedLength(block.length());
        packed = withRoom(packed, HEADER_BYTES + most);
        int length = lz4.compress(block.array(), 0, block.length(), packed, HEADER_BYTES, most);
        ByteBuffer.wrap(packed).putInt(length).putInt(block.length());
        out.write(packed, 0, HEADER_BYTES + length);
      }
    }
  }

  /** The run can be read once, because closing the cursor deletes the file. */
  RunCursor open() throws IOException {
    return new BlockCursor();
  }

  private static boolean fill(ByteBuilder block, RunCursor run) throws IOException {
    block.clear();
    for (SortRecord record; block.length() < BLOCK_BYTES && (record = run.next()) != null; ) {
      record.copyTo(block);
    }
    return block.length() > 0;
  }

  private static byte[] withRoom(byte[] buffer, int length) {
    return length <= buffer.length ? buffer : new byte[length + length / 8];
  }

  private final class BlockCursor implements RunCursor {
    private final DataInputStream in = new DataInputStream(new FileInputStream(file));
    private final Lz4Decompressor lz4 = new Lz4Decompressor();
    private final ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
    private final SortRecord view = new SortRecord();
    private byte[] packed = {};
    private byte[] block = {};
    private long blocksRead;
    private int position;
    private int end;

    BlockCursor() throws IOException {}

    @Override
    public @Nullable SortRecord next() throws IOException {
      if (position == end) {
        if (blocksRead == blocks) {
          return null;
        }
        readBlock();
      }
      position += view.pointAt(block, position).size();
      return view;
    }

    private void readBlock() throws IOException {
      in.readFully(header.array());
      int length = header.getInt(0);
      packed = withRoom(packed, length);
      block = withRoom(block, header.getInt(Integer.BYTES));
      in.readFully(packed, 0, length);
      end = lz4.decompress(packed, 0, length, block, 0, block.length);
      position = 0;
      blocksRead++;
    }

    @Override
    public void close() throws IOException {
      in.close();
      Files.deleteIfExists(file.toPath());
    }
  }
}
