package io.hiveojai.sql.stores;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.sql.JavaProcess;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** A standalone HBase on local disk, in a process of its own. */
public final class HBaseServer implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(4);

  private final int port = JavaProcess.freePort();
  private final JavaProcess server;

  /** Each setting is {@code name=value}. Whatever is not set keeps HBase's default. */
  public HBaseServer(Path folder, List<String> jvmOptions, String... settings) throws IOException {
    Configuration site = new Configuration(false);
    Stream.concat(
            Stream.of(
                "hbase.tmp.dir=" + folder,
                "hbase.rootdir=" + folder.resolve("root").toUri(),
                "hbase.unsafe.stream.capability.enforce=false",
                "hbase.master.wait.on.regionservers.maxtostart=1",
                "hbase.zookeeper.quorum=127.0.0.1",
                "hbase.zookeeper.property.clientPort=" + port,
                "hbase.master.hostname=localhost",
                "hbase.unsafe.regionserver.hostname=localhost",
                "hbase.master.ipc.address=127.0.0.1",
                "hbase.regionserver.ipc.address=127.0.0.1",
                "hbase.master.port=0",
                "hbase.regionserver.port=0",
                "hbase.master.info.port=-1",
                "hbase.regionserver.info.port=-1"),
            Stream.of(settings))
        .map(setting -> setting.split("=", 2))
        .forEach(setting -> site.set(setting[0], setting[1]));
    // The second hides the settings of the harness's Hive.
    for (String file : Arrays.asList("hbase-site.xml", "core-site.xml")) {
      try (OutputStream out =
          Files.newOutputStream(Files.createDirectories(folder).resolve(file))) {
        site.writeXml(out);
      }
    }
    Files.write(
        folder.resolve("log4j.properties"),
        Arrays.asList(
            "log4j.rootLogger=WARN,console",
            "log4j.appender.console=org.apache.log4j.ConsoleAppender",
            "log4j.appender.console.layout=org.apache.log4j.SimpleLayout",
            "log4j.logger.org.apache.hadoop.hbase.master.HMaster=INFO"));
    List<String> options = new ArrayList<>(jvmOptions);
    Collections.addAll(
        options,
        "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
        "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
        "-Dorg.apache.hbase.thirdparty.io.netty.tryReflectionSetAccessible=true");
    String classPath =
        new String(
            Files.readAllBytes(Paths.get(System.getProperty("harness.hbase.classpath"))), UTF_8);
    server =
        JavaProcess.start(
            "hbase",
            folder,
            folder + File.pathSeparator + classPath,
            options,
            "org.apache.hadoop.hbase.master.HMaster",
            "start");
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!new String(Files.readAllBytes(server.log()), UTF_8)
        .contains("Master has completed initialization")) {
      if (!server.process().isAlive() || Instant.now().isAfter(deadline)) {
        throw new IOException("Cannot start HBase: see " + server.log());
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
    }
  }

  /** Without the waits that suit a cluster. */
  public static HBaseServer forTests(Path folder) throws IOException {
    return new HBaseServer(
        folder,
        Collections.singletonList("-Xmx2g"),
        "hbase.regionserver.msginterval=100",
        "hbase.procedure.remote.dispatcher.delay.msec=1",
        "hbase.hregion.memstore.mslab.enabled=false");
  }

  public String uri() {
    return "hbase://127.0.0.1:" + port;
  }

  /** For HBase's own clients, each as {@code name=value}. */
  public List<String> clientSettings() {
    return Arrays.asList(
        "hbase.zookeeper.quorum=127.0.0.1", "hbase.zookeeper.property.clientPort=" + port);
  }

  /** Its data is thrown away, so it need not flush. */
  @Override
  public void close() {
    server.process().destroyForcibly();
  }
}
