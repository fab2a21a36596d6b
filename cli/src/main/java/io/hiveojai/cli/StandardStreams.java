package io.hiveojai.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;

/**
 * The process's own output. {@code System.out} will not do: it is given over to Hive's log, and it
 * hides write errors.
 */
final class StandardStreams {
  static final Writer OUT = open(FileDescriptor.out);
  static final PrintWriter ERR = new PrintWriter(open(FileDescriptor.err), true);

  /** What a shell reports for a program that SIGPIPE ended. */
  static final int CLOSED_PIPE_STATUS = 141;

  private StandardStreams() {}

  /** Java gives EPIPE no type of its own; the launcher's locale fixes the wording. */
  static boolean isClosedPipe(Exception failure) {
    return failure instanceof IOException && "Broken pipe".equals(failure.getMessage());
  }

  private static Writer open(FileDescriptor stream) {
    return new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8), 1 << 16);
  }
}
