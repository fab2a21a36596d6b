package io.hiveojai.cli.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import org.apache.commons.io.output.ProxyOutputStream;

/** The real standard streams. System.out leads to Hive's log, and it hides write errors. */
public final class StandardStreams {
  public static final Writer OUT = writerOf(new Stdout());
  public static final PrintWriter ERR =
      new PrintWriter(writerOf(new FileOutputStream(FileDescriptor.err)), true);

  /** The same stream as {@link #OUT}, for text that is UTF-8 already. */
  public static final OutputStream BYTES = new BufferedOutputStream(new Stdout(), 1 << 16);

  /** Held while a final message is printed, so that a signal and a failure do not both report. */
  public static final Object EXIT_REPORT_LOCK = new Object();

  /** What a shell reports for a program that SIGPIPE ended. */
  public static final int CLOSED_PIPE_STATUS = 141;

  private StandardStreams() {}

  /** Whether the failure is that the reader of standard output has gone, as head does. */
  public static boolean isClosedPipe(Exception failure) {
    return Throwables.getRootCause(failure) instanceof ClosedPipeException;
  }

  private static Writer writerOf(OutputStream stream) {
    return new BufferedWriter(new OutputStreamWriter(stream, UTF_8), 1 << 16);
  }

  private static final class ClosedPipeException extends IOException {
    private static final long serialVersionUID = 1;
  }

  private static final class Stdout extends ProxyOutputStream {
    Stdout() {
      super(new FileOutputStream(FileDescriptor.out));
    }

    /** Java has no type for EPIPE. The launch script fixes the locale, and so this text. */
    @Override
    protected void handleIOException(IOException e) throws IOException {
      throw "Broken pipe".equals(e.getMessage()) ? new ClosedPipeException() : e;
    }
  }
}
