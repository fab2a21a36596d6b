package io.hiveojai.function;

import java.io.IOException;

/** A {@link Runnable} that may throw an {@link IOException}. */
public interface IORunnable {
  void run() throws IOException;
}
