package io.hiveojai.sql.embedded;

import io.hiveojai.sql.Store;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.tez.TezSessionPoolManager;
import org.apache.hadoop.hive.ql.exec.tez.TezSessionState;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.tez.common.TezClassLoader;

/**
 * Starts a session's Tez application master before Hive does.
 *
 * <p>A local task loads some classes through Tez's class loader and others through its thread's.
 * Were that inherited from the session, each task would mix two copies of the plug-in.
 */
final class LocalTez {
  private final SessionState state;
  private Map<String, String> startedWith = Collections.emptyMap();

  LocalTez(SessionState state) {
    this.state = state;
    try {
      // Local mode does not put added JARs on the tasks' class path.
      for (Path jar : Store.ofThisJvm().jars()) {
        TezClassLoader.getInstance().addURL(jar.toUri().toURL());
      }
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A master reads {@code tez.am.*} only as it starts, so a change to those replaces it. */
  void prepare() {
    HiveConf conf = state.getConf();
    if (!"tez".equals(conf.get("hive.execution.engine"))) {
      return;
    }
    Map<String, String> wanted = conf.getPropsWithPrefix("tez.am.");
    if (wanted.equals(startedWith)) {
      return;
    }
    SessionState.setCurrentSessionState(state);
    ClassLoader sessionLoader = Thread.currentThread().getContextClassLoader();
    TezClassLoader.setupTezClassLoader();
    try {
      restart(conf);
    } catch (Exception e) {
      throw new IllegalStateException("Cannot start Tez", e);
    } finally {
      Thread.currentThread().setContextClassLoader(sessionLoader);
    }
    startedWith = conf.getPropsWithPrefix("tez.am.");
  }

  private void restart(HiveConf conf) throws Exception {
    TezSessionPoolManager pool = TezSessionPoolManager.getInstance();
    if (state.getTezSession() != null) {
      pool.destroy(state.getTezSession());
    }
    TezSessionState master = pool.getSession(null, conf, false, false);
    state.setTezSession(master);
    master.open();
  }
}
