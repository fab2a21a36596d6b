package io.hiveojai.store.hbase;

import io.hiveojai.store.WriteId;
import io.hiveojai.store.server.Intent;

/**
 * The timestamps of cells. Each commit takes even ones above the table's version. They follow the
 * clock where they can, as HBase forgets a deletion by its age.
 */
final class Stamps {
  private Stamps() {}

  /**
   * Of staged HFiles, which are written before their place among the commits is known. It is odd,
   * so no deletion shares it, and of two such cells HBase shows the one that was loaded later.
   */
  static long staged(WriteId write) {
    return write.baseVersion() + 1;
  }

  static long versionAfter(long version, int parts) {
    return Math.max(version + 2, System.currentTimeMillis() & ~1L) + 2L * Math.max(0, parts - 1);
  }

  static long ofPart(Intent intent, int index) {
    return intent.version() - 2L * Math.max(0, intent.partCount() - 1 - index);
  }
}
