package io.hiveojai.cli.process;

import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.LongSupplier;

/** A bar on standard error, if that is a terminal. */
public final class ProgressBar implements AutoCloseable {
  /** The launch script sets this, as Java cannot tell whether standard error is a terminal. */
  private static final boolean ON_TERMINAL = Boolean.getBoolean("hiveojai.terminal");

  private static final int WIDTH = 30;
  private static final String CLEAR_LINE = "\r\033[K";

  private final Timer timer = new Timer("progress", true);
  private boolean shown;
  private boolean closed;

  /** The total is negative if unknown. Nothing is drawn for the first half second. */
  public ProgressBar(String verb, LongSupplier done, long total, String unit) {
    TimerTask drawing =
        new TimerTask() {
          @Override
          public void run() {
            draw(verb + " " + bar(done.getAsLong(), total, unit));
          }
        };
    if (ON_TERMINAL) {
      timer.schedule(drawing, 500, 200);
    }
  }

  private static String bar(long done, long total, String unit) {
    String count = String.format(Locale.ROOT, "%,d %s", done, unit);
    if (total <= 0) {
      return count;
    }
    int filled = (int) Math.min(WIDTH, WIDTH * done / total);
    String bar = "#".repeat(filled) + " ".repeat(WIDTH - filled);
    return "[" + bar + "] " + Math.min(100, 100 * done / total) + "%  " + count;
  }

  private synchronized void draw(String text) {
    if (!closed) {
      shown = true;
      StandardStreams.ERR.print(CLEAR_LINE + text);
      StandardStreams.ERR.flush();
    }
  }

  @Override
  public synchronized void close() {
    if (shown) {
      draw("");
    }
    closed = true;
    timer.cancel();
  }
}
