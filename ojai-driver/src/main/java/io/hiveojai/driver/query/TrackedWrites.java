package io.hiveojai.driver.query;

import io.hiveojai.document.text.Excerpt;

/** OJAI's tracking of writes. Every query sees every flushed write, so a context holds nothing. */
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
