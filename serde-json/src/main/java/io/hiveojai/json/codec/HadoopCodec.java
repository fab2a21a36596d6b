package io.hiveojai.json.codec;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;

/** Any further codec that a site has installed in Hadoop, such as lzop's. */
final class HadoopCodec implements Codec {
  private final CompressionCodec codec;

  private HadoopCodec(CompressionCodec codec) {
    this.codec = codec;
  }

  /** The codec whose suffix the name has, if any. */
  static @Nullable HadoopCodec named(String name, Configuration conf) {
    if (name.indexOf('.') < 0) {
      return null;
    }
    // A file's name may have characters that a Hadoop path refuses.
    Path example = new Path("/" + name.replaceAll("[^\\w.-]", "_"));
    CompressionCodec codec = new CompressionCodecFactory(conf).getCodec(example);
    return codec == null ? null : new HadoopCodec(codec);
  }

  @Override
  public String label() {
    return codec.getDefaultExtension();
  }

  @Override
  public InputStream decompress(InputStream stored, Configuration conf) throws IOException {
    return codec.createInputStream(stored);
  }
}
