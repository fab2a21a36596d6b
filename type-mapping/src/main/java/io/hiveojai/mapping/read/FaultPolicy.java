package io.hiveojai.mapping.read;

import io.hiveojai.mapping.convert.ConversionFault;
import io.hiveojai.mapping.table.OnError;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hadoop.mapred.Reporter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Applies {@code ojai.on.error} to the conversion faults of one reader: it fails the query, or
 * counts and logs them.
 */
public final class FaultPolicy {
  private static final Logger LOG = LoggerFactory.getLogger(FaultPolicy.class);
  private static final String COUNTER_GROUP = "hive-ojai";
  private static final int LOGGED_FAULTS = 10;

  private final String table;
  private final Function<ConversionFault, String> place;
  private final Supplier<Reporter> reporter;
  private int logged;

  /** {@code place} names the current document or record, as in {@code document "o-17"}. */
  public FaultPolicy(String table, Supplier<String> place, Supplier<Reporter> reporter) {
    this(table, fault -> place.get(), reporter);
  }

  /** For a reader that can name the place of a fault within its record. */
  public FaultPolicy(
      String table, Function<ConversionFault, String> place, Supplier<Reporter> reporter) {
    this.table = table;
    this.place = place;
    this.reporter = reporter;
  }

  /**
   * Throws {@link ConversionException} for {@link OnError#FAIL}. Otherwise it counts the fault, and
   * the caller skips the record or uses NULL.
   */
  public void handle(ConversionFault fault, OnError action) {
    if (action == OnError.FAIL) {
      throw new ConversionException(
          String.format(
              "%s %s, or set '%s'='null' to read such %s as NULL.",
              fault.describe(table, place.apply(fault)),
              fault.remedy(),
              OnError.PROPERTY.name(),
              fault.isOfRecord() ? "records" : "values"));
    }
    if (action == OnError.SKIP) {
      count("RECORDS_SKIPPED", 1);
    } else {
      count(fault.isOfRecord() ? "RECORDS_READ_AS_NULL" : "VALUES_READ_AS_NULL", fault.count());
    }
    if (logged < LOGGED_FAULTS) {
      logged++;
      String outcome = action == OnError.SKIP ? "The record is skipped." : "It reads as NULL.";
      LOG.warn("{} {}", fault.describe(table, place.apply(fault)), outcome);
    }
  }

  private void count(String counter, long amount) {
    reporter.get().incrCounter(COUNTER_GROUP, counter, amount);
  }
}
