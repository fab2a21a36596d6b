package io.hiveojai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Runs the real command as a process, on the build that Maven has just made. Runs that share a
 * working directory share its default {@code --data}.
 */
record HiveOjai(Path workingDirectory, Map<String, String> environment) {
  static final Path PROJECT_ROOT = Path.of(System.getProperty("project.root"));

  record Outcome(int status, String out, String err) {}

  static HiveOjai in(Path workingDirectory) {
    // Tests move few rows, so the C2 compiler would only compete with them for the cores.
    return new HiveOjai(
        workingDirectory,
        Map.of("HIVE_OJAI_NO_BUILD", "1", "HIVE_OJAI_JAVA_OPTS", "-XX:TieredStopAtLevel=1"));
  }

  HiveOjai with(String variable, String value) {
    Map<String, String> changed = new HashMap<>(environment);
    changed.put(variable, value);
    return new HiveOjai(workingDirectory, changed);
  }

  Outcome run(String... arguments) throws IOException, InterruptedException {
    return runWithInput("", arguments);
  }

  Outcome runWithInput(String input, String... arguments) throws IOException, InterruptedException {
    Path in = Files.writeString(Files.createTempFile("hive-ojai", ".in"), input);
    Path out = Files.createTempFile("hive-ojai", ".out");
    Path err = Files.createTempFile("hive-ojai", ".err");
    try {
      Process process =
          command(arguments)
              .redirectInput(in.toFile())
              .redirectOutput(out.toFile())
              .redirectError(err.toFile())
              .start();
      return new Outcome(exitStatus(process), Files.readString(out), Files.readString(err));
    } finally {
      for (Path file : List.of(in, out, err)) {
        Files.delete(file);
      }
    }
  }

  /** For a test that deals with the process while it runs. */
  ProcessBuilder command(String... arguments) {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.add(0, PROJECT_ROOT.resolve("hive-ojai").toString());
    ProcessBuilder builder = new ProcessBuilder(command).directory(workingDirectory.toFile());
    builder.environment().putAll(environment);
    return builder;
  }

  static int exitStatus(Process process) throws InterruptedException {
    boolean ended = process.waitFor(5, TimeUnit.MINUTES);
    if (!ended) {
      process.destroyForcibly();
    }
    assertThat(ended).as("hive-ojai ends").isTrue();
    return process.exitValue();
  }
}
