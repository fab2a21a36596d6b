package io.hiveojai.hive.commit;

import io.hiveojai.compat.HiveVersion;
import io.hiveojai.hive.plan.PlannedWrite;
import io.hiveojai.hive.write.CtasStaging;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;

/** Whether two attempts of one of a job's tasks can run at the same time. */
public final class Speculation {
  private static final String RULED_OUT = "hiveojai.speculation.ruled.out";
  private static final String ON_TEZ = "tez.am.speculation.enabled";

  private Speculation() {}

  /**
   * For a job that writes the table. On MapReduce this turns speculation off, as Hive 4 does itself
   * (HIVE-23354). On Tez, where it is off by default, a job has no say.
   */
  public static void settle(Properties table, JobConf job) {
    if (table.getProperty(PlannedWrite.KEY) == null && table.getProperty(CtasStaging.KEY) == null) {
      return;
    }
    if (HiveVersion.runsOnTez(job)) {
      Configuration site = new Configuration(false);
      site.addResource("tez-site.xml");
      job.setBoolean(RULED_OUT, !job.getBoolean(ON_TEZ, false) && !site.getBoolean(ON_TEZ, false));
    } else {
      job.setSpeculativeExecution(false);
      job.setBoolean(RULED_OUT, true);
    }
  }

  public static boolean isPossible(JobConf job) {
    return !job.getBoolean(RULED_OUT, false);
  }
}
