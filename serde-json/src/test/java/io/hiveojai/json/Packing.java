package io.hiveojai.json;

import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import net.jpountz.lz4.LZ4BlockOutputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyFramedOutputStream;
import org.xerial.snappy.SnappyOutputStream;

/** Each way in which programs compress a file, made with their own libraries. */
enum Packing {
  GZIP("gz"),
  ZLIB("deflate"),
  BZIP2("bz2"),
  HADOOP_SNAPPY("snappy"),
  HADOOP_LZ4("lz4"),
  ZSTD("zst"),
  LZ4_FRAMES("lz4"),
  LZ4_JAVA("lz4"),
  SNAPPY_FRAMES("snappy"),
  SNAPPY_JAVA("snappy"),
  RAW_SNAPPY("snappy");

  private static final Configuration CONF = new Configuration();

  static {
    // Hadoop then writes one block of several chunks.
    CONF.setInt("io.compression.codec.snappy.buffersize", 512);
    CONF.setInt("io.compression.codec.lz4.buffersize", 512);
  }

  final String suffix;

  Packing(String suffix) {
    this.suffix = suffix;
  }

  byte[] pack(byte... text) throws IOException {
    if (this == RAW_SNAPPY) {
      return Snappy.compress(text);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = around(bytes)) {
      out.write(text);
    }
    return bytes.toByteArray();
  }

  /** These framings have no end mark, so their header alone is a valid empty file. */
  int headerBytes() {
    return this == SNAPPY_FRAMES ? 10 : this == SNAPPY_JAVA ? 16 : 0;
  }

  private OutputStream around(OutputStream out) throws IOException {
    return switch (this) {
      case ZSTD -> new ZstdOutputStream(out);
      case LZ4_FRAMES -> new LZ4FrameOutputStream(out, LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB);
      case LZ4_JAVA -> new LZ4BlockOutputStream(out, 1024);
      case SNAPPY_FRAMES -> new SnappyFramedOutputStream(out);
      case SNAPPY_JAVA -> new SnappyOutputStream(out, 1 << 20);
      default -> {
        CompressionCodec codec =
            new CompressionCodecFactory(CONF)
                .getCodec(new org.apache.hadoop.fs.Path("a." + suffix));
        // A compressor from Hadoop's pool would have the buffer size of an earlier test.
        yield codec.createOutputStream(out, codec.createCompressor());
      }
    };
  }
}
