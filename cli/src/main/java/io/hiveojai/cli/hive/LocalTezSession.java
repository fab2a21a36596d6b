package io.hiveojai.cli.hive;

import java.io.IOException;
import java.util.List;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.hive.ql.exec.tez.SessionWithoutExecJar;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.tez.client.TezClient;
import org.apache.tez.dag.api.TezException;
import org.apache.tez.dag.app.DAGAppMaster;
import org.apache.tez.dag.app.dag.DAG;

/**
 * A Tez session that can be cancelled, and that ships no JARs. Local mode would copy each of them
 * for every task, and then load none of the copies.
 */
final class LocalTezSession extends SessionWithoutExecJar {
  private final String user;

  LocalTezSession(SessionState session) throws IOException {
    super(session.getSessionId(), session.getConf());
    user = UserGroupInformation.getCurrentUser().getShortUserName();
  }

  /**
   * In local mode without a network, Tez ignores Hive's request to kill a DAG. So this asks Tez's
   * application master itself, which can be reached only through two private fields.
   */
  void killRunningDag() throws IllegalAccessException, TezException {
    TezClient client = getSession();
    if (client == null) {
      return;
    }
    Object localClient = FieldUtils.readField(client, "frameworkClient", true);
    DAGAppMaster master = (DAGAppMaster) FieldUtils.readField(localClient, "dagAppMaster", true);
    DAG dag = master.getContext().getCurrentDAG();
    if (dag != null && !dag.isComplete()) {
      master.tryKillDAG(dag, "Cancelled by the user");
    }
  }

  /** Always true, or Hive would replace this session. Hive still opens it if it has no client. */
  @Override
  public boolean isOpen() {
    return true;
  }

  /** Hive also replaces a session without a user, and the superclass has none until it opens. */
  @Override
  public String getUser() {
    return user;
  }

  @Override
  public List<LocalResource> getLocalizedResources() {
    return super.getLocalizedResources().stream()
        .filter(resource -> !resource.getResource().getFile().endsWith(".jar"))
        .toList();
  }
}
