package io.hiveojai.cli.options;

import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;

/** Hadoop's settings, with the defaults that suit a command. */
public final class HadoopSettings {
  private static final String S3_ATTEMPTS = "fs.s3a.attempts.maximum";

  private HadoopSettings() {}

  public static Configuration load() {
    return withDefaults(new Configuration());
  }

  /** Changes only what the user has not set. */
  public static Configuration withDefaults(Configuration conf) {
    String[] sources = conf.getPropertySources(S3_ATTEMPTS);
    // With Hadoop 3.3's default of 20, a wrong secret key is reported only after two minutes.
    if (sources == null || Arrays.equals(sources, new String[] {"core-default.xml"})) {
      conf.setInt(S3_ATTEMPTS, 5);
    }
    return conf;
  }
}
