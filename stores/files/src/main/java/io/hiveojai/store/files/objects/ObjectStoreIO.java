package io.hiveojai.store.files.objects;

import com.google.common.io.CountingOutputStream;
import io.hiveojai.store.files.fs.ForwardingFileIO;
import io.hiveojai.store.files.fs.MetadataChecksum;
import io.hiveojai.store.files.fs.RangeReads;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.concurrent.Future;
import org.apache.paimon.fs.ByteArraySeekableStream;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.PositionOutputStream;
import org.apache.paimon.fs.SeekableInputStream;

/** Reads and writes a store's files in as few requests as it can. Listings go to Hadoop. */
final class ObjectStoreIO extends ForwardingFileIO implements RangeReads {
  private static final long serialVersionUID = 1;

  /** A file's end has its footer and its bounds. That and no longer range is cached. */
  private static final int TAIL_BYTES = 128 << 10;

  private static final String WHOLE = "whole";
  private static final String TAIL = "tail";

  private final transient ObjectClient client;
  private final transient ObjectCache cache;

  ObjectStoreIO(FileIO hadoop, ObjectClient client, ObjectCache cache) {
    super(hadoop);
    this.client = client;
    this.cache = cache;
  }

  @Override
  public SeekableInputStream newInputStream(Path file) throws IOException {
    boolean isHint = file.getName().matches("[A-Z]+");
    if (!isHint && !MetadataChecksum.covers(file)) {
      return super.newInputStream(file);
    }
    byte[] content = cache.find(file, WHOLE);
    if (content == null) {
      content = client.get(pathOf(file));
      remember(file, content);
    }
    return new ByteArraySeekableStream(content);
  }

  /** Asks the server whatever is cached. */
  Optional<byte[]> findSmallFile(Path file) throws IOException {
    try {
      byte[] content = client.get(pathOf(file));
      remember(file, content);
      return Optional.of(content);
    } catch (FileNotFoundException e) {
      forget(file);
      return Optional.empty();
    }
  }

  /** Caches a metadata file that has just been read or created, unless it is damaged. */
  void remember(Path file, byte[] content) {
    if (MetadataChecksum.covers(file) && MetadataChecksum.matches(content)) {
      cache.put(file, WHOLE, content);
    }
  }

  /** Only small files are overwritten. Any other has a unique name, so nothing is checked first. */
  @Override
  public PositionOutputStream newOutputStream(Path file, boolean overwrite) throws IOException {
    if (!overwrite) {
      return new Upload(file, client.put(pathOf(file)));
    }
    return new Upload(
        file,
        new ByteArrayOutputStream() {
          @Override
          public void close() throws IOException {
            client.replace(pathOf(file), toByteArray());
          }
        });
  }

  @Override
  public void overwriteFileUtf8(Path file, String content) throws IOException {
    client.replace(pathOf(file), content.getBytes(StandardCharsets.UTF_8));
  }

  /** A folder exists as soon as it has a file. */
  @Override
  public boolean mkdirs(Path folder) {
    return true;
  }

  /** Unless it is recursive, this returns true for a file that was absent too. */
  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    forget(path);
    if (recursive) {
      cache.forgetFolder(path);
      return super.delete(path, true);
    }
    client.delete(pathOf(path));
    return true;
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    forget(from);
    super.mkdirs(to.getParent());
    return super.rename(from, to);
  }

  @Override
  public void read(Path file, long length, long from, byte[] into, int count) throws IOException {
    byte[] bytes;
    long start = from;
    if (isInTail(length, from)) {
      bytes = tailOf(file, length);
      start = length - bytes.length;
    } else if (count <= TAIL_BYTES) {
      bytes = cache.get(file, from + "+" + count, () -> getRange(file, length, from, count));
    } else {
      bytes = getRange(file, length, from, count);
    }
    System.arraycopy(bytes, (int) (from - start), into, 0, count);
  }

  @Override
  public Future<byte[]> fetch(Path file, long length, long from, int count) {
    return Requests.start(() -> getRange(file, length, from, count));
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // If it fails, the reader makes the request again.
  public void fetchTail(Path file, long length) {
    if (cache.find(file, TAIL) == null) {
      Requests.start(() -> tailOf(file, length));
    }
  }

  @Override
  public boolean isInTail(long length, long from) {
    return from >= length - TAIL_BYTES;
  }

  /** A small file is read whole instead, as the next compaction will want it. */
  boolean hasLength(Path file, long length) throws IOException {
    if (length > TAIL_BYTES) {
      return getFileSize(file) == length;
    }
    byte[] known = cache.find(file, TAIL);
    byte[] content = known == null ? client.get(pathOf(file)) : known;
    if (content.length == length) {
      cache.put(file, TAIL, content);
    }
    return content.length == length;
  }

  private void forget(Path file) {
    cache.forget(file, WHOLE);
    cache.forget(file, TAIL);
  }

  private byte[] tailOf(Path file, long length) throws IOException {
    int count = (int) Math.min(length, TAIL_BYTES);
    return cache.get(file, TAIL, () -> getRange(file, length, length - count, count));
  }

  private byte[] getRange(Path file, long length, long from, int count) throws IOException {
    return client.getRange(pathOf(file), length, from, count);
  }

  static org.apache.hadoop.fs.Path pathOf(Path file) {
    return new org.apache.hadoop.fs.Path(file.toUri());
  }

  /** Caches a small file, because the commit and the next compaction will read it. */
  private final class Upload extends PositionOutputStream {
    private final Path file;
    private final CountingOutputStream out;
    private final ByteArrayOutputStream start = new ByteArrayOutputStream();
    private boolean closed;

    Upload(Path file, OutputStream out) {
      this.file = file;
      this.out = new CountingOutputStream(out);
    }

    @Override
    public long getPos() {
      return out.getCount();
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value});
    }

    @Override
    public void write(byte[] bytes) throws IOException {
      write(bytes, 0, bytes.length);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      out.write(bytes, from, length);
      if (getPos() <= TAIL_BYTES) {
        start.write(bytes, from, length);
      }
    }

    /** Nothing can be read before the end, and Azure would spend a request on each flush. */
    @Override
    public void flush() {}

    @Override
    public void close() throws IOException {
      if (closed) {
        return;
      }
      closed = true;
      out.close();
      if (start.size() == getPos() && start.size() > 0) {
        cache.put(file, MetadataChecksum.covers(file) ? WHOLE : TAIL, start.toByteArray());
      }
    }
  }
}
