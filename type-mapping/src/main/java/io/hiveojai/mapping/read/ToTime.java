package io.hiveojai.mapping.read;

import io.hiveojai.document.Excerpt;
import io.hiveojai.document.IsoTime;
import io.hiveojai.mapping.table.TimeFormats;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.ojai.Value.Type;

/**
 * Takes dates, timestamps and their text, and numbers if the table declares their unit. A date is
 * its midnight; the JVM's time zone plays no part.
 */
abstract class ToTime extends ToNumber {
  private static final int NANO_DIGITS = 9;

  /** Years 0 to 9999. A count beyond them is in another unit than the declared one. */
  private static final long EARLIEST_SECOND = -62_167_219_200L;

  private static final long LATEST_SECOND = 253_402_300_799L;

  private final IsoTime iso = new IsoTime();
  private final TimeFormats formats;
  private final long unitsPerSecond;

  ToTime(String typeName, TimeFormats formats) {
    super(typeName);
    this.formats = formats;
    unitsPerSecond = tenTo(formats.epochDigits().orElse(0));
  }

  @Override
  final boolean parse(byte[] utf8, int start, int end) {
    if (formats.hasPatterns()) {
      Instant time = formats.parse(new String(utf8, start, end - start, StandardCharsets.UTF_8));
      if (time != null) {
        putTimestamp(time.getEpochSecond(), time.getNano());
        return true;
      }
    }
    if (formats.epochDigits().isPresent() && super.parse(utf8, start, end)) {
      return true;
    }
    boolean valid = iso.parse(utf8, start, end);
    if (valid) {
      putTimestamp(iso.epochSecond(), iso.nanos());
    }
    return valid;
  }

  @Override
  public final void putInteger(Type type, long count) {
    long second = Math.floorDiv(count, unitsPerSecond);
    if (formats.epochDigits().isPresent()
        && !formats.hasPatterns()
        && second >= EARLIEST_SECOND
        && second <= LATEST_SECOND) {
      long fraction = Math.floorMod(count, unitsPerSecond);
      putTimestamp(second, (int) (fraction * (1_000_000_000 / unitsPerSecond)));
    } else {
      putDecimal(BigDecimal.valueOf(count));
    }
  }

  @Override
  public final void putDouble(double count) {
    if (Double.isFinite(count)) {
      putDecimal(BigDecimal.valueOf(count));
    } else {
      super.putDouble(count);
    }
  }

  @Override
  public final void putDecimal(BigDecimal count) {
    // Patterns such as yyyyMMdd are often written without quotes.
    Instant time = formats.parse(count.toString());
    if (time != null) {
      putTimestamp(time.getEpochSecond(), time.getNano());
      return;
    }
    if (!formats.epochDigits().isPresent()) {
      super.putDecimal(count);
      return;
    }
    int digits = formats.epochDigits().getAsInt();
    if ((long) count.stripTrailingZeros().scale() + digits > NANO_DIGITS
        || count.compareTo(BigDecimal.valueOf(EARLIEST_SECOND, -digits)) < 0
        || count.compareTo(BigDecimal.valueOf(LATEST_SECOND + 1, -digits)) >= 0) {
      refuse(Excerpt.of(count.toString()));
      return;
    }
    BigDecimal seconds = count.stripTrailingZeros().movePointLeft(digits);
    BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
    putTimestamp(whole.longValue(), seconds.subtract(whole).movePointRight(NANO_DIGITS).intValue());
  }

  @Override
  final String remedy() {
    return "Declare how it is spelled in '"
        + TimeFormats.PROPERTY.name()
        + "', with a pattern such as 'M/d/yyyy' or a unit such as 'millis'";
  }

  static final class ToDate extends ToTime {
    private final DateWritableV2 writable = new DateWritableV2();

    ToDate(TimeFormats formats) {
      super("DATE", formats);
    }

    @Override
    public void putDate(int epochDay) {
      writable.set(epochDay);
      value = writable;
    }

    @Override
    public void putTimestamp(long epochSecond, int nanos) {
      if (nanos == 0 && epochSecond % IsoTime.SECONDS_PER_DAY == 0) {
        putDate(Math.toIntExact(epochSecond / IsoTime.SECONDS_PER_DAY));
      } else {
        fault =
            new Fault(
                Timestamp.ofEpochSecond(epochSecond, nanos) + " does not fit DATE",
                "Declare the column as TIMESTAMP");
      }
    }
  }

  static final class ToTimestamp extends ToTime {
    private final TimestampWritableV2 writable = new TimestampWritableV2();

    ToTimestamp(TimeFormats formats) {
      super("TIMESTAMP", formats);
    }

    @Override
    public void putDate(int epochDay) {
      putTimestamp((long) epochDay * IsoTime.SECONDS_PER_DAY, 0);
    }

    @Override
    public void putTimestamp(long epochSecond, int nanos) {
      writable.set(Timestamp.ofEpochSecond(epochSecond, nanos));
      value = writable;
    }
  }
}
