package io.hiveojai.store.files.fs;

import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.apache.paimon.fs.Path;

/**
 * A CRC-32 at the start of a snapshot, a schema or a manifest, which covers the rest of the file.
 * It is the first member of the JSON object. Files of format 1 lack it.
 */
public final class MetadataChecksum {
  private static final Pattern NAMES =
      Pattern.compile("(snapshot|schema|backup)-\\d+|files-.*\\.json");
  private static final String BEFORE = "{\n  \"hive-ojai.crc32\" : \"";
  private static final String AFTER = "\",";
  private static final int HEAD_BYTES = BEFORE.length() + 8 + AFTER.length();

  /**
   * If no more bytes of the member's name are wrong than this, it is damaged rather than absent.
   */
  private static final int NEAR_MISS = 4;

  private MetadataChecksum() {}

  /** Whether the file is of a kind that has such a checksum. */
  public static boolean covers(Path file) {
    return NAMES.matcher(file.getName()).matches();
  }

  /** Takes the text of a JSON object that has a member. */
  public static String addTo(String json) {
    String rest = json.substring(1);
    return headFor(rest.getBytes(StandardCharsets.UTF_8), 0) + rest;
  }

  static void check(Path file, byte[] content) throws DamagedFileException {
    if (content.length < HEAD_BYTES) {
      throw DamagedFileException.damaged(
          file, content.length == 0 ? "it is empty" : "it is cut short");
    } else if (!matches(content)) {
      throw DamagedFileException.damaged(file, "it does not match its checksum");
    }
  }

  /** Whether the content has a checksum that is right, or is long enough and has none. */
  public static boolean matches(byte[] content) {
    if (content.length < HEAD_BYTES) {
      return false;
    }
    String head = new String(content, 0, HEAD_BYTES, StandardCharsets.ISO_8859_1);
    long differences =
        IntStream.range(0, BEFORE.length()).filter(i -> head.charAt(i) != BEFORE.charAt(i)).count();
    return differences > NEAR_MISS || head.equals(headFor(content, HEAD_BYTES));
  }

  private static String headFor(byte[] bytes, int from) {
    CRC32 crc = new CRC32();
    crc.update(bytes, from, bytes.length - from);
    return BEFORE + String.format("%08x", crc.getValue()) + AFTER;
  }
}
