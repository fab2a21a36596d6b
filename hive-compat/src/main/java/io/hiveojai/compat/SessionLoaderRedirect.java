package io.hiveojai.compat;

import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Lets an input or output format pass a call on to the running session's own copy of its class.
 *
 * <p>Hive 3 and 4 read plans with a pool of Kryo objects (SerializationUtilities), and each of them
 * caches classes by name. So a plan can hold a class that another session loaded with ADD JAR. If
 * that session has closed, its loader cannot load any more classes. This is a superclass so that it
 * is already loaded by then.
 *
 * <p>An {@link InputFormatProxy} does not replace this. It may be turned off, and a session may
 * have loaded the real format before there was a proxy.
 */
public abstract class SessionLoaderRedirect {
  /** Returns this if it belongs to the job's class loader, or else an instance that does. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  protected final <T> T ofSession(JobConf job) {
    Class<?> own = job.getClassByNameOrNull(getClass().getName());
    return (T) (own == null || own == getClass() ? this : ReflectionUtils.newInstance(own, job));
  }
}
