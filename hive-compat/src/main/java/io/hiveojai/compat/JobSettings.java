package io.hiveojai.compat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.mapred.JobConf;

/** What the plug-in must set in a job, or read from it, because Hive has no hook for it. */
public final class JobSettings {
  /** Both MapReduce and Hive's Tez client ship the JARs in this list. */
  private static final String JOB_JARS = "tmpjars";

  private static final String NO_SPECULATION = "hiveojai.speculation.ruled.out";
  private static final String TEZ_SPECULATION = "tez.am.speculation.enabled";

  private JobSettings() {}

  /** Gets a local JAR to the job's tasks, wherever HiveServer2 loaded it from. */
  public static void shipJar(String local, JobConf job) {
    Path jar = new Path("file", null, local);
    List<String> listed = new ArrayList<>(job.getTrimmedStringCollection(JOB_JARS));
    // Hive ships auxiliary and added JARs itself. Hive 3 on Tez fails on one named twice.
    List<String> shipped = new ArrayList<>(listed);
    shipped.addAll(job.getTrimmedStringCollection("hive.aux.jars.path"));
    SessionState session = SessionState.get();
    if (session != null) {
      shipped.addAll(session.list_resource(SessionState.ResourceType.JAR, null));
    }
    if (shipped.stream().noneMatch(other -> other.endsWith("/" + jar.getName()))) {
      listed.add(jar.toUri().toString());
      job.setStrings(JOB_JARS, listed.toArray(new String[0]));
    }
  }

  /**
   * Turns speculative execution off on MapReduce, as Hive 4's ExecDriver does itself (HIVE-23354).
   * On Tez it is off by default and a job cannot change it, so this only records whether it is on.
   */
  public static void avoidSpeculation(JobConf job) {
    if (HiveVersion.runsOnTez(job)) {
      Configuration site = new Configuration(false);
      site.addResource("tez-site.xml");
      job.setBoolean(
          NO_SPECULATION,
          !job.getBoolean(TEZ_SPECULATION, false) && !site.getBoolean(TEZ_SPECULATION, false));
    } else {
      job.setSpeculativeExecution(false);
      job.setBoolean(NO_SPECULATION, true);
    }
  }

  /** Whether two attempts of one task can run at the same time. */
  public static boolean maySpeculate(JobConf job) {
    return !job.getBoolean(NO_SPECULATION, false);
  }

  /** Whether Hive 4's FileSinkOperator says that the writer it is opening gets rows to delete. */
  public static boolean isDeleteSink(String table, JobConf job) {
    return "DELETE".equals(job.get("file.sink.write.operation." + table));
  }

  /**
   * Refuses a write that Hive 3 on MapReduce could not commit as a whole. There the job that holds
   * the sink commits, but UnionProcessor and SkewJoinResolver can spread a sink over several jobs.
   */
  public static void requireCommittable(String table, Configuration conf) throws IOException {
    if (!HiveVersion.lacksCommitHook(conf)) {
      return;
    }
    if (!"mr".equalsIgnoreCase(conf.get(HiveVersion.ENGINE, "mr"))) {
      throw new IOException(
          "Cannot write table "
              + table
              + " on this engine. Run SET "
              + HiveVersion.ENGINE
              + "=tez, or mr.");
    }
    for (String setting : Arrays.asList("hive.optimize.union.remove", "hive.optimize.skewjoin")) {
      if (conf.getBoolean(setting, false)) {
        throw new IOException(
            String.format(
                "Cannot write table %s in one commit on Hive 3 with MapReduce while %s is on. Run"
                    + " SET %2$s=false, or use Tez.",
                table, setting));
      }
    }
  }
}
