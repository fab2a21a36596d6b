package io.hiveojai.sql;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * A server in a JVM of its own, which ends when the JVM that started it does, however that ends.
 */
public final class JavaProcess {
  /** A test run is too short to repay the optimizing compiler. */
  public static final List<String> OPTIONS = options();

  private static final long START_SECONDS = 240;

  private final Process process;
  private final Path log;

  private JavaProcess(Process process, Path log) {
    this.process = process;
    this.log = log;
  }

  /** The process runs in the folder, and writes its output there under its name. */
  public static JavaProcess start(
      String name, Path folder, String classPath, List<String> options, String... mainAndArguments)
      throws IOException {
    Path javaHome =
        Paths.get(System.getProperty("harness.java.home", System.getProperty("java.home")));
    List<String> command = new ArrayList<>(OPTIONS);
    command.add(0, javaHome.resolve("bin/java").toString());
    command.add("-Xmx1g");
    command.addAll(options);
    String own = JavaProcess.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    Collections.addAll(
        command, "-cp", classPath + File.pathSeparator + own, JavaProcess.class.getName());
    Collections.addAll(command, mainAndArguments);
    Path log = folder.resolve(name + ".log");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    return new JavaProcess(
        builder.redirectErrorStream(true).redirectOutput(log.toFile()).start(), log);
  }

  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  public Process process() {
    return process;
  }

  public Path log() {
    return log;
  }

  public void awaitPort(int port) {
    awaitPort(port, process, log);
  }

  public static void awaitPort(int port, Process process, Path log) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(START_SECONDS);
    while (true) {
      try {
        new Socket(InetAddress.getLoopbackAddress(), port).close();
        return;
      } catch (IOException e) {
        if (!process.isAlive() || System.nanoTime() - deadline > 0) {
          throw new UncheckedIOException("Cannot start a server: see " + log, e);
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
      }
    }
  }

  /** Takes a class with a main method, and that method's arguments. */
  public static void main(String[] args) throws ReflectiveOperationException {
    Thread watch =
        new Thread(
            () -> {
              // The parent writes nothing, so this waits until the pipe from it closes.
              new Scanner(System.in, "UTF-8").forEachRemaining(word -> {});
              Runtime.getRuntime().halt(0);
            });
    watch.setDaemon(true);
    watch.start();
    Class.forName(args[0])
        .getMethod("main", String[].class)
        .invoke(null, (Object) Arrays.copyOfRange(args, 1, args.length));
  }

  private static List<String> options() {
    List<String> options =
        new ArrayList<>(Arrays.asList("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    for (String opened :
        "io lang lang.reflect net nio time util util.concurrent util.concurrent.atomic util.regex"
            .split(" ", -1)) {
      options.add("--add-opens=java.base/java." + opened + "=ALL-UNNAMED");
    }
    return Collections.unmodifiableList(options);
  }
}
