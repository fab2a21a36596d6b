package io.hiveojai.json.codec;

import io.airlift.compress.zstd.ZstdInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyCompressorInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** The codecs and framings that are read without a native library, and how each file starts. */
enum Compression implements Codec {
  GZIP("gzip", "\\x1F\\x8B"),
  ZLIB("zlib", "x[\\x01\\x9C\\xDA]"),
  BZIP2("bzip2", "BZh[1-9](1AY&SY|\\x17rE8P\\x90)"),
  /** The second mark is that of a frame to skip, with which pzstd starts a file. */
  ZSTD("zstd", "\\(\\xB5/\\xFD|[P-_]\\*M\\x18"),
  LZ4_FRAMES("LZ4", "\\x04\"M\\x18"),
  LZ4_JAVA("LZ4", "LZ4Block[\\x10-\\x2F]...[\\x00-\\x02]"),
  SNAPPY_FRAMES("snappy", "\\xFF\\x06\\x00\\x00sNaPpY"),
  SNAPPY_JAVA("snappy", "\\x82SNAPPY\\x00"),
  /**
   * This has no mark. It starts with an empty block, or with two lengths and a byte that is not
   * zero. UTF-16 has a tab or more in the sixth byte, and UTF-32 a zero in the ninth.
   */
  HADOOP_BLOCKS("snappy or LZ4", "\\x00{4}|\\x00...\\x00[\\x00-\\x08]..[^\\x00]"),
  /** Only a file's name tells this one. */
  RAW_SNAPPY("snappy", "(?!)");

  private final String label;
  private final Pattern mark;

  Compression(String label, String mark) {
    this.label = label;
    this.mark = Pattern.compile(mark, Pattern.DOTALL);
  }

  /** The codec whose mark the file starts with, if any. */
  static @Nullable Compression markedIn(String head) {
    return Arrays.stream(values())
        .filter(codec -> codec.mark.matcher(head).lookingAt())
        .findFirst()
        .orElse(null);
  }

  /** The codec of a file that has this suffix and no whole mark. Null if it may be text. */
  static @Nullable Compression unmarked(String suffix, String head) throws IOException {
    if (suffix.equals("snappy") && head.equals("\0")) {
      throw new IOException(
          "it is one zero byte, which is either empty or cut off. If it has no rows, delete it");
    }
    for (Compression codec : values()) {
      Matcher cutOff = codec.mark.matcher(head);
      if (!cutOff.lookingAt() && cutOff.hitEnd()) {
        return codec;
      }
    }
    // The first two bytes of zlib are a multiple of 31. Only some of those are a safe mark.
    if (suffix.equals("deflate") && head.startsWith("x") && ('x' << 8 | head.charAt(1)) % 31 == 0) {
      return ZLIB;
    }
    boolean mayBeBlocks = suffix.equals("snappy") || suffix.equals("lz4");
    if (mayBeBlocks && head.matches("(?s)[\\x00-\\x7F]...\\x00.*")) {
      return HADOOP_BLOCKS;
    }
    return suffix.equals("snappy") ? RAW_SNAPPY : null;
  }

  @Override
  public String label() {
    return label;
  }

  @Override
  public InputStream decompress(InputStream stored, Configuration conf) throws IOException {
    switch (this) {
      case GZIP:
        return new GzipMembers(stored);
      case ZLIB:
        return ReflectionUtils.newInstance(DefaultCodec.class, conf).createInputStream(stored);
      case BZIP2:
        // Hadoop's reader searches for the next block, and so passes over damage.
        return new BZip2CompressorInputStream(stored, /* decompressConcatenated= */ true);
      case ZSTD:
        return new ZstdInputStream(new ZstdFrames(stored));
      case LZ4_FRAMES:
        return new FramedLZ4CompressorInputStream(stored, /* decompressConcatenated= */ true);
      case LZ4_JAVA:
        return new Lz4JavaBlocks(stored);
      case SNAPPY_FRAMES:
        return new FramedSnappyCompressorInputStream(stored);
      case SNAPPY_JAVA:
        return new SnappyJavaBlocks(stored);
      case HADOOP_BLOCKS:
        return new HadoopBlocks(stored);
      default:
        return new RawSnappy(stored);
    }
  }
}
