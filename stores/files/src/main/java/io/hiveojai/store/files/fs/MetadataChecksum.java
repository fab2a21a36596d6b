package io.hiveojai.store.files.fs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.apache.paimon.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A CRC-32 at the start of a metadata file, which covers the rest of the file. It is written as a
 * field that other readers of the format ignore. Files of the first release lack the field.
 */
public enum MetadataChecksum {
  /** Snapshots and schemas: the first member of the object. */
  JSON("(snapshot|schema|backup)-\\d+", "{", "\n  \"hive-ojai.crc32\" : \"", "\","),

  /** Manifests and their lists: a block of one entry in the header's map of metadata. */
  AVRO("manifest-.*", "Obj\1", "\2\36hive-ojai.crc32\20", "");

  private static final int HEX_DIGITS = 8;

  /** If no more bytes of the field's name are wrong than this, it is damaged rather than absent. */
  private static final int NEAR_MISS = 4;

  private final Pattern names;
  private final String opening;
  private final String before;
  private final String after;

  MetadataChecksum(String names, String opening, String before, String after) {
    this.names = Pattern.compile(names);
    this.opening = opening;
    this.before = before;
    this.after = after;
  }

  /** Null if the file is of no kind that has such a checksum. */
  static @Nullable MetadataChecksum of(Path file) {
    for (MetadataChecksum kind : values()) {
      if (kind.names.matcher(file.getName()).matches()) {
        return kind;
      }
    }
    return null;
  }

  /** How much longer the checksum makes a file. */
  int addedBytes() {
    return before.length() + HEX_DIGITS + after.length();
  }

  public String addTo(String content) {
    return new String(addTo(content.getBytes(UTF_8)), UTF_8);
  }

  byte[] addTo(byte[] content) {
    byte[] rest =
        Arrays.copyOfRange(content, Math.min(opening.length(), content.length), content.length);
    return Bytes.concat(headFor(rest, 0), rest);
  }

  void check(Path file, byte[] content) throws DamagedFileException {
    int headBytes = opening.length() + addedBytes();
    if (content.length < headBytes) {
      throw DamagedFileException.damaged(
          file, content.length == 0 ? "it is empty" : "it is cut short");
    }
    if (hasField(content)
        && !Arrays.equals(headFor(content, headBytes), Arrays.copyOf(content, headBytes))) {
      throw DamagedFileException.damaged(file, "it does not match its checksum");
    }
  }

  private boolean hasField(byte[] content) {
    int differences = 0;
    for (int i = 0; i < before.length(); i++) {
      differences += content[opening.length() + i] == before.charAt(i) ? 0 : 1;
    }
    return differences <= NEAR_MISS;
  }

  private byte[] headFor(byte[] bytes, int from) {
    CRC32 crc = new CRC32();
    crc.update(bytes, from, bytes.length - from);
    return (opening + before + String.format("%08x", crc.getValue()) + after).getBytes(UTF_8);
  }
}
