package io.hiveojai.benchmarks;

import java.util.List;
import org.apache.hive.common.util.HiveVersionInfo;

/** The JSON SerDes that are compared. */
public enum JsonSerDes {
  OURS("io.hiveojai.json.JsonSerDe"),
  HIVE("org.apache.hadoop.hive.serde2.JsonSerDe"),
  HCATALOG("org.apache.hive.hcatalog.data.JsonSerDe"),
  OPENX("org.openx.data.jsonserde.JsonSerDe");

  final String className;

  JsonSerDes(String className) {
    this.className = className;
  }

  /** The OpenX SerDe does not load on Hive 4. */
  static List<JsonSerDes> peers() {
    if ("".equals(System.getenv("PEERS"))) {
      return List.of();
    }
    return HiveVersionInfo.getVersion().startsWith("3.")
        ? List.of(HIVE, HCATALOG, OPENX)
        : List.of(HIVE, HCATALOG);
  }
}
