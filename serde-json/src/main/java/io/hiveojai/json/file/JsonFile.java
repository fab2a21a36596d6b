package io.hiveojai.json.file;

import io.hiveojai.json.codec.FileText;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.OptionalLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A file as UTF-8 text, whatever its compression and encoding. */
public final class JsonFile implements Closeable {
  /** Lines are counted only this far into a file, as that reads it again. */
  private static final long LINE_COUNTING_BYTES = 64 << 20;

  private final Path path;
  private final Configuration conf;
  private final FSDataInputStream stored;
  private final FileText contents;
  private @Nullable LineCounter lines;

  private JsonFile(Path path, Configuration conf, FSDataInputStream stored) throws IOException {
    this.path = path;
    this.conf = conf;
    this.stored = stored;
    contents = new FileText(stored, path.getName(), conf);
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
  public RecordSplitter recordsIn(long start, long end, @Nullable RecordsPath records)
      throws IOException {
    if (start == 0) {
      return contents.isCompressed
          ? RecordSplitter.ofDecompressed(contents.text, records)
          : RecordSplitter.of(
              contents.text, 0, contents.isAsStored ? end : Long.MAX_VALUE, records);
    }
    if (contents.isAsStored) {
      stored.seek(start);
    }
    return RecordSplitter.of(stored, start, contents.isAsStored ? end : start, records);
  }

  public Path path() {
    return path;
  }

  /** Empty far into a file, and if the file cannot be read again. */
  public OptionalLong lineAt(long offset) {
    if (offset > LINE_COUNTING_BYTES) {
      return OptionalLong.empty();
    }
    try {
      if (lines == null || lines.hasPassed(offset)) {
        closeLines();
        lines = new LineCounter(open(path, conf).contents.text);
      }
      return OptionalLong.of(lines.lineAt(offset));
    } catch (IOException e) {
      return OptionalLong.empty();
    }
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
    OptionalLong line = lineAt(offset);
    if (!line.isPresent()) {
      return (linesBefore == 0 ? "" : "line " + (linesBefore + 1) + " of ")
          + ("the record at byte " + offset + " of " + path);
    }
    return (linesBefore == 0 ? "" : "line " + (line.getAsLong() + linesBefore) + " in ")
        + ("the record at line " + line.getAsLong() + " (byte " + offset + ") of " + path);
  }

  @Override
  public void close() throws IOException {
    try (InputStream last = contents.text) {
      closeLines();
    }
  }

  private void closeLines() throws IOException {
    LineCounter open = lines;
    lines = null;
    if (open != null) {
      open.close();
    }
  }
}
