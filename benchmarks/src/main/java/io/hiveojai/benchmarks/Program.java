package io.hiveojai.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;

/** Runs another program to its end. */
public final class Program {
  private Program() {}

  /** The hive-ojai command. */
  public static List<String> command(Redirect output, List<String> arguments) {
    ProcessBuilder command = new ProcessBuilder(System.getProperty("launcher"));
    command.command().addAll(arguments);
    command.environment().put("HIVE_OJAI_NO_BUILD", "1");
    return run(command.redirectOutput(output));
  }

  /** Returns the lines of its output. */
  public static List<String> run(ProcessBuilder program) {
    try {
      Process process = program.redirectError(Redirect.INHERIT).start();
      List<String> lines = process.inputReader().lines().toList();
      if (process.onExit().join().exitValue() != 0) {
        throw new IllegalStateException("Failed: " + program.command());
      }
      return lines;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
