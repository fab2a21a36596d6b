package io.hiveojai.sql.stores;

import io.hiveojai.sql.JavaProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The {@code mongod} on the PATH, which ends when the JVM that started it does. */
public final class MongoServer implements AutoCloseable {
  private final int port = JavaProcess.freePort();
  private final Process shell;

  public MongoServer(Path folder, String... options) throws IOException {
    Path log = Files.createDirectories(folder).resolve("mongod.log");
    // Nothing is written to the shell, so it waits until the pipe from this JVM closes.
    List<String> command =
        new ArrayList<>(
            Arrays.asList(
                "sh",
                "-c",
                "exec 3<&0; mongod \"$@\" & server=$!; (read -r _ <&3; kill -9 $server) & wait"
                    + " $server",
                "sh"));
    Collections.addAll(
        command, "--bind_ip=127.0.0.1", "--nounixsocket", "--port=" + port, "--dbpath=" + folder);
    Collections.addAll(command, options);
    shell =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    JavaProcess.awaitPort(port, shell, log);
  }

  /** Without a database. */
  public String uri() {
    return "mongodb://127.0.0.1:" + port;
  }

  @Override
  public void close() throws IOException {
    shell.getOutputStream().close();
  }
}
