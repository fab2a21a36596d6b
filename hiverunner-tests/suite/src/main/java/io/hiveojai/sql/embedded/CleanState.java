package io.hiveojai.sql.embedded;

import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.Registry;
import org.apache.hadoop.hive.ql.session.SessionState;

/** A session as it was before any test. Hive's RESET keeps every setting that has no default. */
final class CleanState {
  private final SessionState state;
  private final Map<String, String> settings;

  CleanState(SessionState state) {
    this.state = state;
    settings = settingsOf(state.getConf());
  }

  void restore() {
    Configuration conf = state.getConf();
    Map<String, String> current = settingsOf(conf);
    current.keySet().stream().filter(key -> !settings.containsKey(key)).forEach(conf::unset);
    settings.forEach(
        (key, value) -> {
          if (!value.equals(conf.getRaw(key))) {
            conf.set(key, value);
          }
        });
    state.getOverriddenConfigurations().clear();
    state.getHiveVariables().clear();

    SessionState.setCurrentSessionState(state);
    Registry temporaryFunctions = SessionState.getRegistry();
    temporaryFunctions.clear();
  }

  private static Map<String, String> settingsOf(Configuration conf) {
    Map<String, String> settings = new HashMap<>();
    conf.forEach(setting -> settings.put(setting.getKey(), setting.getValue()));
    return settings;
  }
}
