package io.hiveojai.json.file;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** A file as UTF-8 text, whatever its compression and encoding. */
public final class JsonFile implements Closeable {
  /** Lines are counted only this far into a file, as that reads it again. */
  private static final long LINE_COUNTING_BYTES = 64 << 20;

  private final Path path;
  private final Configuration conf;
  private final FSDataInputStream stored;
  private final InputStream text;
  private final boolean compressed;
  private final boolean splittable;

  private JsonFile(Path path, Configuration conf, FSDataInputStream stored) throws IOException {
    this.path = path;
    this.conf = conf;
    this.stored = stored;
    CompressionCodec codec = new CompressionCodecFactory(conf).getCodec(path);
    compressed = codec != null;
    BufferedInputStream bytes =
        new BufferedInputStream(codec == null ? stored : DecompressingStream.open(codec, stored));
    text = Utf8Text.of(bytes);
    splittable = text.equals(bytes) && !compressed;
  }

  public static JsonFile open(Path path, Configuration conf) throws IOException {
    FSDataInputStream stored = path.getFileSystem(conf).open(path);
    try {
      return new JsonFile(path, conf, stored);
    } catch (IOException e) {
      stored.close();
      throw failure(path, e);
    }
  }

  public static IOException failure(Path path, IOException cause) {
    boolean speaksForItself = cause.getClass() == IOException.class && cause.getMessage() != null;
    return new IOException(
        "Cannot read " + path + ": " + (speaksForItself ? cause.getMessage() : cause), cause);
  }

  /**
   * The records of the split from {@code start} up to {@code end}. If the file cannot be read from
   * its middle, the first split gets all records and the others none.
   */
  public RecordSplitter recordsIn(long start, long end) throws IOException {
    if (start == 0) {
      return compressed
          ? RecordSplitter.ofDecompressed(text)
          : new RecordSplitter(text, 0, splittable ? end : Long.MAX_VALUE);
    }
    if (splittable) {
      stored.seek(start);
    }
    return new RecordSplitter(stored, start, splittable ? end : start);
  }

  public long storedPosition() throws IOException {
    return stored.getPos();
  }

  /**
   * Names a place in the file for a message.
   *
   * @param offset where the record starts
   * @param linesBefore how many of the record's lines come before the line with the error
   */
  public String place(long offset, int linesBefore) {
    return place(path, offset, linesBefore, conf);
  }

  public static String place(Path path, long offset, int linesBefore, Configuration conf) {
    String byteOnly =
        (linesBefore == 0 ? "" : "line " + (linesBefore + 1) + " of ")
            + ("the record at byte " + offset + " of " + path);
    if (offset > LINE_COUNTING_BYTES) {
      return byteOnly;
    }
    try (JsonFile again = open(path, conf)) {
      StreamWindow text = new StreamWindow(again.text, 0, IOUtils.DEFAULT_BUFFER_SIZE);
      long line = 1;
      for (long at = 0; at < offset; text.keepFrom(at++)) {
        line += text.at(at) == '\n' || (text.at(at) == '\r' && text.at(at + 1) != '\n') ? 1 : 0;
      }
      return (linesBefore == 0 ? "" : "line " + (line + linesBefore) + " in ")
          + ("the record at line " + line + " (byte " + offset + ") of " + path);
    } catch (IOException e) {
      return byteOnly;
    }
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
