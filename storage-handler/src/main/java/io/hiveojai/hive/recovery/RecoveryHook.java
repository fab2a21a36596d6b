package io.hiveojai.hive.recovery;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;

/**
 * Settles abandoned intents before a process's first statement. Without it, running an interrupted
 * DROP again would not finish it, because Hive calls no handler for a table that the metastore no
 * longer has. The setting hive.exec.pre.hooks names this class, so its name must not change.
 */
public final class RecoveryHook implements ExecuteWithHookContext {
  private static final AtomicBoolean HAS_RUN = new AtomicBoolean();

  @Override
  public void run(HookContext context) throws IOException {
    if (!HAS_RUN.getAndSet(true)) {
      new DdlRecovery(context.getConf()).settleAbandoned();
    }
  }
}
