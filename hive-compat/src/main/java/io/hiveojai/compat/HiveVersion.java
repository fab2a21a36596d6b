package io.hiveojai.compat;

import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.HiveStorageHandler;

/**
 * The differences between Hive 3 and Hive 4 that the plug-in acts on. Each is found by looking for
 * a method of {@link HiveStorageHandler}, not by comparing version numbers.
 */
public final class HiveVersion {
  /** Hive 4 has one commit hook for all engines. Hive 3 has one for Tez and none for MapReduce. */
  static final boolean IS_HIVE_3 = !handlersHave("commitInMoveTask");

  /** Hive 4 asks a handler for a table's size. Hive 3 reads it from the metastore. */
  public static final boolean ASKS_FOR_STATISTICS = handlersHave("getBasicStatistics");

  /** Hive 4 has FOR SYSTEM_TIME and FOR SYSTEM_VERSION. */
  static final boolean READS_AS_OF = handlersHave("isTimeTravelAllowed");

  static final String ENGINE = "hive.execution.engine";

  private HiveVersion() {}

  public static boolean runsOnTez(Configuration conf) {
    return "tez".equalsIgnoreCase(conf.get(ENGINE));
  }

  /** Whether Hive calls no hook after a statement's jobs, so that a job must commit by itself. */
  public static boolean lacksCommitHook(Configuration conf) {
    return IS_HIVE_3 && !runsOnTez(conf);
  }

  private static boolean handlersHave(String hook) {
    return Arrays.stream(HiveStorageHandler.class.getMethods())
        .anyMatch(method -> method.getName().equals(hook));
  }
}
