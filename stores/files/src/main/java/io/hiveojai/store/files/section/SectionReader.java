package io.hiveojai.store.files.section;

import com.google.common.io.ByteStreams;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.store.files.fs.DamagedFileException;
import io.hiveojai.store.files.fs.RangeReads;
import io.hiveojai.store.files.fs.UnreadableFileException;
import io.hiveojai.store.files.page.PageCodec;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.SeekableInputStream;
import org.apache.paimon.fs.VectoredReadable;
import org.jspecify.annotations.Nullable;

/** Reads what {@link SectionWriter} wrote, and checks each section before any of it is used. */
public final class SectionReader implements Closeable {
  /** A file up to this size is read whole, in one request. */
  private static final int SMALL_FILE_BYTES = 128 << 10;

  private static final int TAIL_BYTES = 32 << 10;

  /** The most that a window reads in one request, unless a section is larger. */
  public static final int BYTES_AHEAD = 256 << 10;

  public final PageCodec codec;

  private final FileIO io;
  private final Path path;
  private final StoredFile file;
  private final @Nullable RangeReads store;
  private @Nullable Prefetch prefetch;
  private @Nullable SeekableInputStream stream;
  private @Nullable Window whole;
  private @Nullable SectionFooter footer;

  /** How the wanted sections of a file on an object store are merged into requests. */
  public enum Access {
    /** Many requests run side by side, so it pays to leave out all but short gaps. */
    SCAN(128 << 10, 2 << 20),
    /** Few pages are wanted, and one request for all of them costs least. */
    LOOK_UP(4 << 20, 16 << 20);

    final int longestGap;
    final int longestRange;

    Access(int longestGap, int longestRange) {
      this.longestGap = longestGap;
      this.longestRange = longestRange;
    }
  }

  /** Opens nothing yet. {@code footer} saves reading it again, if the caller has kept it. */
  public SectionReader(
      FileIO io, Path folder, StoredFile file, PageCodec codec, @Nullable SectionFooter footer) {
    this.io = io;
    this.file = file;
    this.codec = codec;
    this.footer = footer;
    path = new Path(folder, file.name);
    store = RangeReads.of(io);
  }

  /** Whether {@link #prefetch} does anything. */
  public boolean isRemote() {
    return store != null;
  }

  /** Says which sections will be read. They are fetched as {@link #advanceTo} gets near them. */
  public void prefetch(BitSet sections, Access access) throws IOException {
    if (store != null && prefetch == null) {
      prefetch = new Prefetch(store, path, file.bytes, footer().starts, sections, access);
    }
  }

  /** Says that the sections before this one will not be read any more. */
  public void advanceTo(int section) throws IOException {
    if (prefetch != null) {
      prefetch.advanceTo(footer().starts[section]);
    }
  }

  public SectionFooter footer() throws IOException {
    if (footer == null) {
      footer = readFooter();
    }
    return footer;
  }

  /** Each caller that goes through its own stretch of sections should have its own window. */
  public Window newWindow() {
    if (file.bytes > SMALL_FILE_BYTES) {
      return new Window();
    }
    if (whole == null) {
      whole = new Window();
    }
    return whole;
  }

  /** Reads and checks every byte of the file. */
  public void checkAll() throws IOException {
    SectionFooter all = footer();
    Window window = newWindow();
    BitSet sections = new BitSet();
    sections.set(0, all.sections());
    prefetch(sections, Access.SCAN);
    for (int section = 0; section < all.sections(); section++) {
      if (!all.isEmpty(section)) {
        advanceTo(section);
        window.read(section, all.sections());
      }
    }
  }

  /** Copies the file through the checks, so that damage is never copied. */
  public StoredFile copyTo(SectionWriter out) throws IOException {
    SectionFooter all = footer();
    Window window = newWindow();
    for (int section = 0; section < all.sections(); section++) {
      if (all.isEmpty(section)) {
        out.add(new ByteBuilder());
      } else {
        DocumentDecoder in = window.read(section, all.sections());
        int length = all.starts[section + 1] - all.starts[section] - Integer.BYTES;
        out.add(in.bytes(), in.position(), length);
      }
    }
    return out.finish(codec, ByteBuilder.of(all.summary().rest()));
  }

  @Override
  public void close() throws IOException {
    if (prefetch != null) {
      prefetch.close();
    }
    if (stream != null) {
      stream.close();
    }
  }

  private SectionFooter readFooter() throws IOException {
    Window tail = newWindow();
    int size = (int) file.bytes;
    int end = size - SectionWriter.TRAILER_BYTES;
    tail.fill(Math.max(0, size - TAIL_BYTES), size);
    int length = tail.intAt(end);
    if (tail.intAt(end + Integer.BYTES) == SectionWriter.MAGIC
        && length > Integer.BYTES
        && length <= end) {
      tail.fill(end - length, end);
      if (tail.intAt(end - length) == file.checksum) {
        return new SectionFooter(tail.check(end - length, end), codec);
      }
    }
    throw DamagedFileException.damaged(path, "its footer does not match its checksum");
  }

  private void readStored(int position, byte[] into, int count) throws IOException {
    try {
      if (store != null) {
        if (prefetch == null || !prefetch.read(position, position + count, into)) {
          store.read(path, file.bytes, position, into, count);
        }
        return;
      }
      if (stream == null) {
        stream = io.newInputStream(path);
      }
      if (stream instanceof VectoredReadable) {
        ((VectoredReadable) stream).preadFully(position, into, 0, count);
      } else {
        stream.seek(position);
        ByteStreams.readFully(stream, into, 0, count);
      }
    } catch (IOException e) {
      throw DamagedFileException.from(path, UnreadableFileException.from(path, e));
    }
  }

  /** A stretch of the file in memory. */
  public final class Window {
    private final DocumentDecoder cursor = new DocumentDecoder();
    private byte[] buffer = {};
    private int start;
    private int end;

    private Window() {}

    /**
     * Returns a cursor on the content of a section that is not empty. It is valid until the next
     * call.
     *
     * @param until the sections before this one may be read along with it, as they are wanted next
     */
    public DocumentDecoder read(int section, int until) throws IOException {
      int[] starts = footer().starts;
      if (starts[section] < start || starts[section + 1] > end) {
        int last = section + 1;
        boolean fetched = prefetch != null && prefetch.covers(starts[section], starts[last]);
        while (!fetched && last < until && starts[last + 1] - starts[section] <= BYTES_AHEAD) {
          last++;
        }
        fill(starts[section], starts[last]);
      }
      return check(starts[section], starts[section + 1]);
    }

    public DocumentDecoder read(int section) throws IOException {
      return read(section, section + 1);
    }

    private void fill(int from, int until) throws IOException {
      if (from >= start && until <= end) {
        return;
      }
      boolean small = file.bytes <= SMALL_FILE_BYTES;
      int length = small ? (int) file.bytes : until - from;
      buffer = buffer.length < length ? new byte[length] : buffer;
      start = small ? 0 : from;
      end = start;
      readStored(start, buffer, length);
      end = start + length;
    }

    private DocumentDecoder check(int from, int until) throws DamagedFileException {
      int content = from - start + Integer.BYTES;
      if (SectionWriter.checksumOf(from, buffer, content, until - start - content) != intAt(from)) {
        throw DamagedFileException.damaged(
            path,
            "the " + (until - from) + " bytes from byte " + from + " do not match their checksum");
      }
      cursor.reset(buffer, content);
      return cursor;
    }

    private int intAt(int position) {
      return ByteBuffer.wrap(buffer).getInt(position - start);
    }
  }
}
