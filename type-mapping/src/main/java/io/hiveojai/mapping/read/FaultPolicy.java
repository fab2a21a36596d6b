package io.hiveojai.mapping.read;

import io.hiveojai.mapping.table.OnError;
import io.hiveojai.mapping.table.TableMapping;
import java.util.function.Supplier;
import org.apache.hadoop.mapred.Reporter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Applies a table's {@code ojai.on.error} to the faults that one reader meets. */
public final class FaultPolicy {
  private static final Logger LOG = LoggerFactory.getLogger(FaultPolicy.class);
  private static final String COUNTER_GROUP = "hive-ojai";
  private static final int LOGGED_FAULTS = 10;

  private final TableMapping mapping;
  private final Supplier<String> place;
  private final Supplier<Reporter> reporter;
  private int logged;

  /** {@code place} names the current document or record, as in {@code document "o-17"}. */
  public FaultPolicy(TableMapping mapping, Supplier<String> place, Supplier<Reporter> reporter) {
    this.mapping = mapping;
    this.place = place;
    this.reporter = reporter;
  }

  /** Returns if the bad values are to read as NULL, and else throws {@link ConversionException}. */
  public void handle(Fault fault) {
    if (mapping.onError() == OnError.FAIL) {
      throw new ConversionException(
          String.format(
              "%s %s, or set '%s'='null' to read such values as NULL.",
              fault.describe(mapping.tableName(), place.get()),
              fault.remedy(),
              OnError.PROPERTY.name()));
    }
    reporter.get().incrCounter(COUNTER_GROUP, "VALUES_READ_AS_NULL", fault.count());
    if (logged < LOGGED_FAULTS) {
      logged++;
      LOG.warn("{} It reads as NULL.", fault.describe(mapping.tableName(), place.get()));
    }
  }
}
