package io.hiveojai.compat;

import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Hive's pool of plan readers remembers classes by name, and hands one session another's. That may
 * be a closed session's class, which can load no other, not even this one: so a format extends it.
 */
public abstract class SessionLoaderRedirect {
  /** This, or else an instance of the job's own class of the same name. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  protected final <T> T ofSession(JobConf job) {
    Class<?> own = job.getClassByNameOrNull(getClass().getName());
    return (T) (own == null || own == getClass() ? this : ReflectionUtils.newInstance(own, job));
  }
}
