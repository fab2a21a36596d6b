package io.hiveojai.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;

/** The real standard streams. System.out leads to Hive's log, and it hides write errors. */
final class StandardStreams {
  static final Writer OUT = open(FileDescriptor.out);
  static final PrintWriter ERR = new PrintWriter(open(FileDescriptor.err), true);

  /** The same stream as {@link #OUT}, for text that is UTF-8 already. */
  static final OutputStream BYTES =
      new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16);

  /** Held while a final message is printed, so that a signal and a failure do not both report. */
  static final Object EXIT_REPORT_LOCK = new Object();

  /** What a shell reports for a program that SIGPIPE ended. */
  static final int CLOSED_PIPE_STATUS = 141;

  private StandardStreams() {}

  /** Java gives EPIPE no type of its own; the launcher's locale fixes the wording. */
  static boolean isClosedPipe(Exception failure) {
    return "Broken pipe".equals(Throwables.getRootCause(failure).getMessage());
  }

  private static Writer open(FileDescriptor stream) {
    return new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8), 1 << 16);
  }
}
