package io.hiveojai.store.files.section;

import java.util.UUID;

/** What a table's metadata records of a file, so that a reader can tell it from any other. */
public final class StoredFile {
  /** The length of the text of a UUID's first 64 bits. */
  private static final int FIRST_HALF = 18;

  public final String name;
  public final long bytes;

  /** The checksum of its footer. */
  public final int checksum;

  public StoredFile(String name, long bytes, int checksum) {
    this.name = name;
    this.bytes = bytes;
    this.checksum = checksum;
  }

  /**
   * A name that no file has had, such as {@code data-5d1e….ojai}. Its UUID shares its first half
   * with that of the write, so that a write's files can be found.
   */
  public static String newName(String kind, UUID write) {
    UUID own =
        new UUID(write.getMostSignificantBits(), UUID.randomUUID().getLeastSignificantBits());
    return kind + "-" + own + ".ojai";
  }

  public static boolean isOf(UUID write, String name) {
    return name.startsWith(write.toString().substring(0, FIRST_HALF), name.indexOf('-') + 1);
  }

  /** A new name for a file that belongs to the same write as this one. */
  public String newNameBeside(String kind) {
    int start = name.indexOf('-') + 1;
    return newName(kind, UUID.fromString(name.substring(start, start + FIRST_HALF) + "-0-0"));
  }
}
