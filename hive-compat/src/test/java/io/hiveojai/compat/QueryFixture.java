package io.hiveojai.compat;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;

/** Makes the settings of a statement, as Hive's Driver would leave them for a hook. */
final class QueryFixture {
  private QueryFixture() {}

  static Configuration of(String sql) {
    Configuration query = new Configuration(false);
    HiveConf.setQueryString(query, sql);
    // The parser's Context wants to know the session's scratch folders, but does not use them.
    query.set("_hive.hdfs.session.path", "file:/unused");
    query.set("_hive.local.session.path", "file:/unused");
    return query;
  }
}
