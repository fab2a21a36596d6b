package io.hiveojai.store.files.section;

import java.util.UUID;

/** What a table's metadata records of a file, so that a reader can tell it from any other. */
public final class StoredFile {
  public final String name;
  public final long bytes;

  /** The checksum of its footer. */
  public final int checksum;

  public StoredFile(String name, long bytes, int checksum) {
    this.name = name;
    this.bytes = bytes;
    this.checksum = checksum;
  }

  /** A name that no file has had, such as {@code data-5d1e….ojai}. */
  public static String newName(String kind) {
    return kind + "-" + UUID.randomUUID() + ".ojai";
  }
}
