package io.hiveojai.store.hbase.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.store.TablePath;
import java.io.UnsupportedEncodingException;
import java.net.URLDecoder;
import java.util.Optional;

/** Maps paths to HBase's table names: {@code /apps/my users} is {@code ojai.apps.my-20users}. */
public final class HBaseTableNames {
  /** HBase makes folder names from a table's name, and these must fit in 255 bytes. */
  public static final int LONGEST = 150;

  private static final String PREFIX = "ojai";

  private HBaseTableNames() {}

  public static String of(TablePath path) {
    StringBuilder name = new StringBuilder(PREFIX);
    for (String segment : path.segments()) {
      name.append('.');
      for (byte b : segment.getBytes(UTF_8)) {
        boolean plain = b == '_' || (b > 0 && Character.isLetterOrDigit(b));
        name.append(plain ? String.valueOf((char) b) : String.format("-%02x", b));
      }
    }
    return name.toString();
  }

  /** Returns empty for a name that {@link #of} cannot have made. */
  public static Optional<TablePath> pathOf(String name) {
    try {
      String escaped = name.replaceFirst("^" + PREFIX, "").replace('.', '/').replace('-', '%');
      return Optional.of(TablePath.parse(URLDecoder.decode(escaped, "UTF-8")))
          .filter(path -> of(path).equals(name));
    } catch (IllegalArgumentException | UnsupportedEncodingException foreign) {
      return Optional.empty();
    }
  }
}
