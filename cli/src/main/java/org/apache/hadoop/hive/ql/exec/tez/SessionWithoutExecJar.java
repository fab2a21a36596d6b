package org.apache.hadoop.hive.ql.exec.tez;

import java.io.File;
import java.io.IOException;
import javax.security.auth.login.LoginException;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.yarn.api.records.LocalResource;

/**
 * A Tez session that stages an empty file in place of hive-exec. Hive would hash and copy that JAR
 * at every start, and cannot find it under a path with a space. The class is in Hive's package
 * because the method is package-private.
 */
public class SessionWithoutExecJar extends TezSessionState {
  protected SessionWithoutExecJar(String sessionId, HiveConf conf) {
    super(sessionId, conf);
  }

  @Override
  LocalResource createJarLocalResource(String jar) throws IOException, LoginException {
    return super.createJarLocalResource(File.createTempFile("empty", ".jar").getPath());
  }
}
