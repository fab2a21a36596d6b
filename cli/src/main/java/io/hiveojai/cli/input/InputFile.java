package io.hiveojai.cli.input;

import io.hiveojai.function.IOSupplier;
import io.hiveojai.json.codec.FileText;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.FileUtils;
import org.jspecify.annotations.Nullable;

/** A file to read, or standard input. Its size is negative if unknown. */
public record InputFile(String name, long bytes, IOSupplier<InputStream> opener) {
  private static final Pattern PARTITION =
      Pattern.compile("(?<=^|/)([\\p{L}_][\\p{L}\\p{N}_-]*)=([^/]+)(?=/)");

  /** A stream can be opened a second time if no more than this was read the first time. */
  private static final int REPLAYED_BYTES = 64 << 20;

  /** For what can be read only once, such as a pipe. It can still be looked into beforehand. */
  static InputFile ofStream(String name, IOSupplier<InputStream> once) {
    AtomicReference<BufferedInputStream> opened = new AtomicReference<>();
    return new InputFile(
        name,
        -1,
        () -> {
          BufferedInputStream stream = opened.get();
          if (stream == null) {
            stream = new BufferedInputStream(once.get());
            opened.set(stream);
            stream.mark(REPLAYED_BYTES);
          } else {
            stream.reset();
            stream.mark(0);
          }
          return CloseShieldInputStream.wrap(stream);
        });
  }

  /** The name without its folders and without the suffix of its compression. */
  public String baseName() {
    return FileText.withoutSuffix(name.replaceFirst(".*/", ""));
  }

  /**
   * The keys and values of its folders such as {@code dt=2027-01-01}, outermost first. Those above
   * the working directory do not count. A value is null for Hive's partition of NULL.
   */
  public Map<String, @Nullable String> partition() {
    String here = new File("").getAbsolutePath() + "/";
    Matcher folders =
        PARTITION.matcher(name.startsWith(here) ? name.substring(here.length()) : name);
    Map<String, @Nullable String> values = new LinkedHashMap<>();
    while (folders.find()) {
      String value = FileUtils.unescapePathName(folders.group(2));
      values.put(folders.group(1), value.equals("__HIVE_DEFAULT_PARTITION__") ? null : value);
    }
    return values;
  }

  /** Opens the file as UTF-8, and tells {@code counted} the stored size of each read. */
  public FileText openText(Configuration conf, LongConsumer counted) throws IOException {
    InputStream stored =
        new ProxyInputStream(opener.get()) {
          @Override
          protected void afterRead(int count) {
            counted.accept(Math.max(0, count));
          }
        };
    return new FileText(stored, name.replaceFirst(".*/", ""), conf);
  }
}
