package io.hiveojai.store.files;

import java.time.Duration;
import org.apache.paimon.fs.FileStatus;

/** How long ago something was written. Age decides what is deleted, never which row wins. */
final class Age {
  private Age() {}

  static Duration of(FileStatus file) {
    return of(file.getModificationTime());
  }

  static Duration of(long epochMillis) {
    return Duration.ofMillis(System.currentTimeMillis() - epochMillis);
  }
}
