package io.hiveojai.compat;

import java.time.ZoneId;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.TimestampTZUtil;

/** The zone of a time that names none: the session's, as for CURRENT_TIMESTAMP. */
public final class CurrentQuery {
  private CurrentQuery() {}

  public static ZoneId of(Configuration conf) {
    return TimestampTZUtil.parseTimeZone(conf.get("hive.local.time.zone", "LOCAL"));
  }
}
