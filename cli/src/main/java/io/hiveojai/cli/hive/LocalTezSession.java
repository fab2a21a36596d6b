package io.hiveojai.cli.hive;

import java.util.List;
import org.apache.hadoop.hive.ql.exec.tez.TezSessionState;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.jspecify.annotations.Nullable;

/**
 * A Tez session that ships no JARs. Local mode would copy each of them, Hive's own among them, for
 * every task, and then load none of the copies.
 */
final class LocalTezSession extends TezSessionState {
  LocalTezSession(SessionState session) {
    super(session.getSessionId(), session.getConf());
  }

  @Override
  public @Nullable LocalResource getAppJarLr() {
    return null;
  }

  @Override
  public List<LocalResource> getLocalizedResources() {
    return super.getLocalizedResources().stream()
        .filter(resource -> !resource.getResource().getFile().endsWith(".jar"))
        .toList();
  }
}
