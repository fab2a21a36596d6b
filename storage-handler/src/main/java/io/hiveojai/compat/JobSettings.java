package io.hiveojai.compat;

import io.hiveojai.hive.table.DocumentProperties;
import io.hiveojai.store.provider.AddOns;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ClassUtil;

/**
 * Gets the plug-in JAR and a table's add-on to a job's tasks, wherever HiveServer2 loaded them
 * from.
 */
public final class JobSettings {
  /** Both MapReduce and Hive's Tez client ship the JARs in this list. */
  private static final String JOB_JARS = "tmpjars";

  private JobSettings() {}

  public static void ship(Properties table, JobConf job) {
    String local = ClassUtil.findContainingJar(JobSettings.class);
    if (local != null) {
      ship(local, job);
    }
    AddOns.jarOf(table.getProperty(DocumentProperties.STORE.name(), ""), job)
        .ifPresent(jar -> ship(jar.getPath(), job));
  }

  private static void ship(String local, JobConf job) {
    Path jar = new Path("file", null, local);
    List<String> listed = new ArrayList<>(job.getTrimmedStringCollection(JOB_JARS));
    // Hive ships these itself, and Hive 3 on Tez fails on a JAR that is named twice.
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
}
