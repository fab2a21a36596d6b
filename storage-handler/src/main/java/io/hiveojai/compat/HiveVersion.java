package io.hiveojai.compat;

import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.HiveStorageHandler;

/** The differences between Hive versions that the handler must act on. */
public final class HiveVersion {
  /** Hive 4 has one commit hook for all engines; Hive 3 has one for Tez and none for MapReduce. */
  public static final boolean COMMITS_IN_MOVE_TASK = handlersHave("commitInMoveTask");

  /** Hive 4 asks a handler for a table's size; Hive 3 reads it from the metastore. */
  public static final boolean ASKS_FOR_STATISTICS = handlersHave("getBasicStatistics");

  /** Hive 4 has FOR SYSTEM_TIME and FOR SYSTEM_VERSION. */
  public static final boolean READS_AS_OF = handlersHave("isTimeTravelAllowed");

  /** The fastest of Hive 3's vectorized map joins fails on an array, a map or a struct. */
  public static final boolean JOINS_NESTED_VECTORS = COMMITS_IN_MOVE_TASK;

  private HiveVersion() {}

  public static boolean runsOnTez(Configuration conf) {
    return "tez".equalsIgnoreCase(conf.get("hive.execution.engine"));
  }

  private static boolean handlersHave(String hook) {
    return Arrays.stream(HiveStorageHandler.class.getMethods())
        .anyMatch(method -> method.getName().equals(hook));
  }
}
