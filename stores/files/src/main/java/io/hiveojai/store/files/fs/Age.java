package io.hiveojai.store.files.fs;

import java.time.Duration;
import org.apache.paimon.fs.FileStatus;

/** How long ago something was written. Age decides what is deleted, never which row wins. */
public final class Age {
  private Age() {}

  public static Duration of(FileStatus file) {
    return of(file.getModificationTime());
  }

  public static Duration of(long epochMillis) {
    return Duration.ofMillis(System.currentTimeMillis() - epochMillis);
  }
}
