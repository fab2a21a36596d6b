package io.hiveojai.driver.query;

import io.hiveojai.document.text.Excerpt;

/**
 * OJAI lets a query wait for tracked writes to reach an index. Here every query sees every flushed
 * write, so this only checks that the calls come in the right order.
 */
public final class TrackedWrites {
  private static final String CONTEXT = "hive-ojai";

  private boolean tracking;

  public static void check(String context) {
    if (!context.equals(CONTEXT)) {
      throw new IllegalArgumentException(
          "Cannot use " + Excerpt.quoted(context) + ": it did not come from endTrackingWrites().");
    }
  }

  public void begin() {
    if (tracking) {
      throw new IllegalStateException("Cannot begin to track writes: they are being tracked.");
    }
    tracking = true;
  }

  public String end() {
    if (!tracking) {
      throw new IllegalStateException("Cannot stop tracking writes: none are being tracked.");
    }
    tracking = false;
    return CONTEXT;
  }
}
