package io.hiveojai.cluster;

import io.hiveojai.sql.JavaProcess;
import io.hiveojai.sql.SetUp;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;

/**
 * HDFS and YARN in this JVM, with the metastore, two HiveServer2s and all tasks in JVMs of their
 * own. It starts on first use. The plug-in is on no class path.
 */
final class Cluster {
  static final String WAREHOUSE = "/user/hive/warehouse";
  static final String PLUGIN = "/apps/hive-ojai.jar";
  static final Cluster SHARED = new Cluster();

  final FileSystem hdfs;
  final HiveServer first;
  final HiveServer second;

  private Cluster() {
    // YARN's containers, such as an idle Tez session's, would outlive this JVM.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () ->
                    ProcessHandle.current()
                        .descendants()
                        .toList()
                        .forEach(ProcessHandle::destroyForcibly)));
    try {
      FileUtil.fullyDelete(SetUp.home().toFile());
      Files.createDirectories(SetUp.home());
      Configuration conf = settings();
      hdfs =
          new MiniDFSCluster.Builder(conf, SetUp.home().resolve("hdfs").toFile())
              .build()
              .getFileSystem();
      for (String shared : List.of(WAREHOUSE, "/user", "/tmp")) {
        hdfs.mkdirs(new Path(shared));
        hdfs.setPermission(new Path(shared), new FsPermission("1777"));
      }
      hdfs.copyFromLocalFile(new Path(SetUp.pluginJar().toUri()), new Path(PLUGIN));

      // Tez runs a speculative attempt only on another node.
      MiniMRYarnCluster yarn = new MiniMRYarnCluster("yarn", 2);
      yarn.init(conf);
      yarn.start();

      Configuration site = siteOf(yarn.getConfig());
      int port = JavaProcess.freePort();
      JavaProcess metastore = start("metastore", site, HiveMetaStore.class, "-p", "" + port);
      metastore.awaitPort(port);
      site.set("hive.metastore.uris", "thrift://127.0.0.1:" + port);
      first = new HiveServer("first", site);
      second = new HiveServer("second", site);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Starts a main class with these settings as its site files. */
  static JavaProcess start(String name, Configuration site, Class<?> main, String... arguments)
      throws IOException {
    java.nio.file.Path folder = Files.createDirectories(SetUp.home().resolve(name));
    for (String file : List.of("core", "hdfs", "yarn", "mapred", "tez", "hive")) {
      try (OutputStream out = Files.newOutputStream(folder.resolve(file + "-site.xml"))) {
        site.writeXml(out);
      }
    }
    return JavaProcess.start(
        name,
        folder,
        folder + File.pathSeparator + System.getProperty("java.class.path"),
        List.of(
            // So that what is only softly held does not count as a leak.
            "-XX:SoftRefLRUPolicyMSPerMB=0",
            // The optimizer would keep the settings of up to 1,000 statements, on any table.
            "-Dcalcite.metadata.handler.cache.maximum.size=50",
            "-Djava.io.tmpdir=" + folder,
            "-Dharness.home=" + folder.resolve("start"),
            "-Dhive.log.dir=" + folder,
            "-Dhive.log.level=" + System.getProperty("harness.log", "WARN")),
        Stream.concat(Stream.of(main.getName()), Stream.of(arguments)).toArray(String[]::new));
  }

  private static Configuration settings() throws IOException {
    Properties listed = new Properties();
    try (InputStream in = Cluster.class.getResourceAsStream("/cluster.properties")) {
      listed.load(in);
    }
    Configuration conf = new HdfsConfiguration();
    listed.stringPropertyNames().forEach(name -> conf.set(name, listed.getProperty(name)));
    conf.set("hadoop.tmp.dir", SetUp.home() + "/tmp");
    conf.set("mapreduce.jobtracker.staging.root.dir", SetUp.home() + "/tmp");
    conf.set("dfs.namenode.audit.loggers", Tripwire.class.getName());
    for (String kind : List.of("hosts", "groups")) {
      conf.set("hadoop.proxyuser." + System.getProperty("user.name") + "." + kind, "*");
    }
    conf.set("hadoop.user.group.static.mapping.overrides", "alice=staff;bob=staff");
    conf.set("yarn.application.classpath", libraries());
    conf.set("mapreduce.application.classpath", libraries());
    String options =
        String.join(" ", JavaProcess.OPTIONS)
            + " -Xmx768m -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote";
    for (String name :
        List.of(
            "hive.tez.java.opts",
            "mapreduce.map.java.opts",
            "mapreduce.reduce.java.opts",
            "tez.am.launch.cmd-opts",
            "yarn.app.mapreduce.am.command-opts")) {
      conf.set(name, options);
    }
    return conf;
  }

  /**
   * What a worker node has: no Hive, which each job must ship, but the tests' own SQL functions.
   */
  private static String libraries() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(
            entry ->
                !entry.matches(
                    ".*/(org/apache/hive|ai/h2o|log4j-1.2-api|suite|hive-ojai-sql-suite)/.*"))
        .collect(Collectors.joining(","));
  }

  /** Only what was set, as the defaults would hide Hive's own. */
  private static Configuration siteOf(Configuration cluster) {
    Configuration defaults = new Configuration();
    Configuration site = new Configuration(false);
    for (Map.Entry<String, String> setting : cluster) {
      if (!setting.getValue().equals(defaults.getRaw(setting.getKey()))) {
        site.set(setting.getKey(), setting.getValue());
      }
    }
    // Else jobs would inherit HiveServer2's class path.
    site.setBoolean("yarn.is.minicluster", false);
    return site;
  }
}
