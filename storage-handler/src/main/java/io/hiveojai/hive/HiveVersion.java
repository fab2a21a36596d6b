package io.hiveojai.hive;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.metadata.HiveStorageHandler;

/** The differences between Hive versions that the handler must act on. */
public final class HiveVersion {
  /** Hive 4 has one commit hook for all engines; Hive 3 has one for Tez and none for MapReduce. */
  public static final boolean COMMITS_IN_MOVE_TASK =
      Arrays.stream(HiveStorageHandler.class.getMethods())
          .anyMatch(method -> method.getName().equals("commitInMoveTask"));

  private HiveVersion() {}
}
