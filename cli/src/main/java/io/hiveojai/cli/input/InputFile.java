package io.hiveojai.cli.input;

import io.hiveojai.document.FieldNames;
import io.hiveojai.function.IOSupplier;
import io.hiveojai.json.file.DecompressingStream;
import io.hiveojai.json.file.Utf8Text;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** A file to read, or standard input. Its size is negative if unknown. */
public record InputFile(String name, long bytes, IOSupplier<InputStream> opener) {

  /** The name without its folders and without the suffix of its compression. */
  public String baseName() {
    return name.replaceFirst(".*/", "").replaceFirst("(?i)\\.(gz|bz2|deflate|snappy|lz4|zst)$", "");
  }

  /** Such as ".gz", in the name's own letter case. Empty if the file is not compressed. */
  public String compressionSuffix() {
    return name.replaceFirst(".*/", "").substring(baseName().length());
  }

  /** Opens the file as UTF-8, and tells {@code counted} the stored size of each read. */
  public BufferedInputStream openText(Configuration conf, LongConsumer counted) throws IOException {
    InputStream stored =
        new ProxyInputStream(opener.get()) {
          @Override
          protected void afterRead(int count) {
            counted.accept(Math.max(0, count));
          }
        };
    if (!compressionSuffix().isEmpty()) {
      Path example = new Path("/file" + FieldNames.fold(compressionSuffix()));
      stored =
          DecompressingStream.open(new CompressionCodecFactory(conf).getCodec(example), stored);
    }
    return new BufferedInputStream(Utf8Text.of(new BufferedInputStream(stored)));
  }
}
