package io.hiveojai.json.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.json.Encodings;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A file's contents as UTF-8. Its first bytes tell its compression and its encoding. */
public final class FileText {
  /** Enough to see the mark of a tar file. */
  private static final int HEAD_BYTES = 512;

  /** Firehose compresses what CloudWatch has already compressed, which makes two. */
  private static final int MOST_LAYERS = 3;

  private static final Pattern SUFFIX =
      Pattern.compile("(?i)\\.(gz|gzip|bz2|deflate|snappy|sz|lz4|zst|zstd)$");

  /** No text has these control characters. Zeros occur in UTF-16 and UTF-32, but never so many. */
  private static final Pattern BINARY = Pattern.compile("[\\x01-\\x08\\x0E-\\x19]|\\x00{8}");

  /** Closing it closes the file. */
  public final BufferedInputStream text;

  public final boolean isCompressed;

  /** Whether the text is the file's own bytes, so that it can be read from any offset. */
  public final boolean isAsStored;

  /** The name matters only if the first bytes have no known mark. */
  public FileText(InputStream stored, String name, Configuration conf) throws IOException {
    BufferedInputStream bytes = new BufferedInputStream(stored);
    String head = headOf(bytes);
    int layers = 0;
    for (Codec codec = codecOf(head, name, conf); codec != null; codec = codecOf(head, "", conf)) {
      if (++layers > MOST_LAYERS) {
        throw new IOException("it is compressed more than " + MOST_LAYERS + " times over");
      }
      bytes = new BufferedInputStream(new DecompressingStream(codec, bytes, conf));
      head = headOf(bytes);
    }
    Charset encoding = encodingOf(head);
    isCompressed = layers > 0;
    isAsStored = !isCompressed && encoding.equals(UTF_8);
    text =
        encoding.equals(UTF_8)
            ? bytes
            : new BufferedInputStream(new TranscodingStream(bytes, encoding));
  }

  /** The name without the suffix of a compression, if it has one. */
  public static String withoutSuffix(String name) {
    return SUFFIX.matcher(name).replaceFirst("");
  }

  /** Whether the name says that the file is compressed. */
  public static boolean hasSuffix(String name, Configuration conf) {
    return SUFFIX.matcher(name).find() || HadoopCodec.named(name, conf) != null;
  }

  /** Null for text. */
  private static @Nullable Codec codecOf(String head, String name, Configuration conf)
      throws IOException {
    Codec marked = head.isEmpty() ? null : Compression.markedIn(head);
    if (marked != null || head.isEmpty()) {
      return marked;
    }
    Matcher suffix = SUFFIX.matcher(name);
    if (!suffix.find()) {
      Codec installed = HadoopCodec.named(name, conf);
      if (installed == null) {
        ForeignFormats.refuse(head);
      }
      return installed;
    }
    ForeignFormats.refuse(head);
    Codec unmarked = Compression.unmarked(FieldNames.fold(suffix.group(1)), head);
    // A browser or a cloud's client may have unpacked the file and kept its name.
    if (unmarked == null && encodingOf(head).equals(UTF_8) && BINARY.matcher(head).find()) {
      throw new IOException("it is neither text nor what its suffix " + suffix.group() + " says");
    }
    return unmarked;
  }

  /** A character for each byte, so that patterns can match them. */
  private static String headOf(BufferedInputStream bytes) throws IOException {
    byte[] head = new byte[HEAD_BYTES];
    bytes.mark(head.length);
    int length = IOUtils.read(bytes, head);
    bytes.reset();
    return new String(head, 0, length, ISO_8859_1);
  }

  private static Charset encodingOf(String head) throws IOException {
    // A file may hold no more than a byte-order mark of two bytes.
    byte[] padded = (head + "    ").getBytes(ISO_8859_1);
    return Encodings.of(padded, Encodings.HEAD_BYTES);
  }
}
