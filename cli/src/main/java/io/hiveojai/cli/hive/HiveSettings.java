package io.hiveojai.cli.hive;

import io.hiveojai.cli.datadir.DataDirectory;
import io.hiveojai.cli.options.HadoopSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;

/** The configuration of the embedded Hive: {@code hive.properties} with the paths filled in. */
final class HiveSettings {
  private HiveSettings() {}

  static HiveConf load(DataDirectory data, Map<String, String> overrides) throws IOException {
    Properties settings = new Properties();
    try (var in = HiveSettings.class.getResourceAsStream("hive.properties")) {
      settings.load(in);
    }
    settings.setProperty("hive.metastore.warehouse.dir", "file:" + data.warehouse());
    settings.setProperty("hive.semantic.analyzer.hook", CellFormatterHook.class.getName());
    settings.setProperty("fs.file.impl", NoChmodFileSystem.class.getName());
    settings.putAll(overrides);

    // The settings are written as hive-site.xml, so that they also reach the configurations that
    // Hive makes for itself, and so that RESET goes back to them.
    Configuration site = HadoopSettings.withDefaults(clusterStorageSettings());
    settings.stringPropertyNames().forEach(name -> site.set(name, settings.getProperty(name)));
    Path file = data.scratch().resolve("hive-site.xml");
    try (OutputStream out = Files.newOutputStream(file)) {
      site.writeXml(out);
    }
    HiveConf.setHiveSiteLocation(file.toUri().toURL());
    // Without this, Hive refuses a LIMIT in a query that needs no job.
    HiveConf.setLoadHiveServer2Config(true);
    return new HiveConf();
  }

  /**
   * Those files in {@code $HADOOP_CONF_DIR} that say how to reach a cluster's storage. With the
   * whole folder on its class path, Hive would also use the cluster's metastore and YARN.
   */
  private static Configuration clusterStorageSettings() {
    Configuration cluster = new Configuration(false);
    String folder = System.getenv("HADOOP_CONF_DIR");
    if (folder != null && !folder.isEmpty()) {
      for (String name : List.of("core-site.xml", "hdfs-site.xml", "hbase-site.xml")) {
        cluster.addResource(new org.apache.hadoop.fs.Path(Path.of(folder, name).toUri()));
      }
    }
    return cluster;
  }
}
