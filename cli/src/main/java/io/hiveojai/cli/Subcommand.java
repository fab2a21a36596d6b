package io.hiveojai.cli;

import io.hiveojai.cli.process.StandardStreams;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.ExitCode;

/** A subcommand that succeeds unless it throws. {@link Main} reports what it throws. */
interface Subcommand extends Callable<Integer> {
  void run() throws IOException;

  @Override
  default Integer call() throws IOException {
    run();
    StandardStreams.OUT.flush();
    return ExitCode.OK;
  }
}
