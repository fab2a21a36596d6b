package io.hiveojai.compat;

import java.time.ZoneId;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.TimestampTZUtil;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/** The statement that this thread is compiling or running. Hive passes it to no hook. */
public final class CurrentQuery {
  private CurrentQuery() {}

  /**
   * The statement's own copy of the session's settings. Hive often gives a handler or a SerDe the
   * session's settings instead, whose query id and text may be those of another statement.
   */
  public static Configuration settings() throws HiveException {
    return Hive.get().getConf();
  }

  public static String id(Configuration query) {
    return query.get("hive.query.id", "");
  }

  /**
   * An object whose identity differs between two compilations of a statement, or null outside a
   * session. ReExecDriver runs a failed statement again under the same query id, but each
   * compilation makes a new object for CURRENT_TIMESTAMP.
   */
  public static @Nullable Object compilation() {
    SessionState session = SessionState.get();
    return session == null ? null : session.getQueryCurrentTimestamp();
  }

  /** The zone of a time that names none. It is the session's, as for CURRENT_TIMESTAMP. */
  public static ZoneId timeZone(Configuration conf) {
    return TimestampTZUtil.parseTimeZone(conf.get("hive.local.time.zone", "LOCAL"));
  }

  @SuppressWarnings("ReferenceEquality")
  static boolean isSessionWide(@Nullable Configuration conf) {
    SessionState session = SessionState.get();
    return session != null && session.getConf() == conf;
  }
}
