package io.hiveojai.mapping.convert;

import static io.hiveojai.document.text.Digits.tenTo;

import io.hiveojai.document.text.Ascii;
import io.hiveojai.document.text.Excerpt;
import io.hiveojai.document.text.IsoTime;
import io.hiveojai.mapping.table.TimeFormats;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.jspecify.annotations.Nullable;
import org.ojai.Value.Type;

/**
 * Converts dates, timestamps and their text, and numbers if the table declares their unit. A date
 * converts to its midnight in UTC; the JVM's time zone plays no part.
 */
abstract class ToTime extends ToNumber {
  private static final int NANO_DIGITS = 9;

  /** The years 0 to 9999. A number outside them must be in another unit than the declared one. */
  private static final long EARLIEST_SECOND = -62_167_219_200L;

  private static final long LATEST_SECOND = 253_402_300_799L;

  private static final int BASIC_DATE_DIGITS = "yyyyMMdd".length();

  /** Digits such as yyyyMM, yyyyMMddHHmmss or ddMMyyyy, whether or not that day exists. */
  private static final Pattern LIKE_A_DATE =
      Pattern.compile(
          "(19|20)\\d\\d[01]\\d((?!00)[0-3]\\d((\\d\\d){0,3}|\\d{9}))?|([0-3]\\d){2}(19|20)\\d\\d");

  private static final String IN_FORMATS = " in '" + TimeFormats.PROPERTY.name() + "'";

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
    if (formats.hasPatterns() && putByPattern(text(utf8, start, end))) {
      return true;
    }
    if (formats.epochDigits().isPresent()
        && !isMeantAsDate(utf8, start, end)
        && super.parse(utf8, start, end)) {
      return true;
    }
    if (iso.parse(utf8, start, end)) {
      putTimestamp(iso.epochSecond(), iso.nanos());
    } else if (formats.hasPatterns() && formats.fitsAPattern(text(utf8, start, end))) {
      refuse(
          Excerpt.quoted(utf8, start, end - start),
          "Its day or time does not exist, or its zone is ambiguous. Correct the value or its"
              + " pattern"
              + IN_FORMATS);
    } else if (iso.wasOutOfRange()) {
      refuse(
          Excerpt.quoted(utf8, start, end - start), "There is no such day or time. " + REDECLARE);
    } else {
      return false;
    }
    return true;
  }

  private boolean putByPattern(String text) {
    Instant time = formats.parse(text);
    if (time != null) {
      putTimestamp(time.getEpochSecond(), time.getNano());
    }
    return time != null;
  }

  /**
   * Whether digits such as 20150916 are a date, although the table declares a unit for numbers. A
   * number with 10 digits of whole seconds is always taken as an epoch time, in the years 2001 to
   * 2286. So is one of 9 digits, as no date is written with 9.
   */
  private boolean isMeantAsDate(byte[] utf8, int start, int end) {
    int digitsOfSeconds = end - start - formats.epochDigits().getAsInt();
    if (digitsOfSeconds == 10 || end - start == 9 || !Ascii.isDigit(utf8[start])) {
      return false;
    }
    String text = text(utf8, start, end);
    // The year 9999 is a common mark for "never".
    boolean usualYear = utf8[start] <= '2' || text.startsWith("9999");
    return (end - start == BASIC_DATE_DIGITS && usualYear && iso.parse(utf8, start, end))
        || LIKE_A_DATE.matcher(text).matches();
  }

  private static String text(byte[] utf8, int start, int end) {
    return new String(utf8, start, end - start, StandardCharsets.UTF_8);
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
    String text = count.toString();
    if (putByPattern(text)) {
      return;
    }
    if (!formats.epochDigits().isPresent()) {
      super.putDecimal(count);
      return;
    }
    int digits = formats.epochDigits().getAsInt();
    if (count.compareTo(BigDecimal.valueOf(EARLIEST_SECOND, -digits)) < 0
        || count.compareTo(BigDecimal.valueOf(LATEST_SECOND + 1, -digits)) >= 0
        || (long) count.stripTrailingZeros().scale() + digits > NANO_DIGITS
        // 20150230 fits the pattern yyyyMMdd but names no day, and must not become a count.
        || (formats.hasPatterns()
            && isMeantAsDate(text.getBytes(StandardCharsets.UTF_8), 0, text.length())
            && formats.fitsAPattern(text))) {
      refuse(Excerpt.of(text));
      return;
    }
    BigDecimal seconds = count.stripTrailingZeros().movePointLeft(digits);
    BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
    putTimestamp(whole.longValue(), seconds.subtract(whole).movePointRight(NANO_DIGITS).intValue());
  }

  @Override
  final String remedy() {
    return "Declare how it is spelled"
        + IN_FORMATS
        + ", with a pattern such as 'M/d/yyyy' or a unit such as 'millis'";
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
      int day = (int) (epochSecond / IsoTime.SECONDS_PER_DAY);
      if (nanos == 0 && epochSecond == (long) day * IsoTime.SECONDS_PER_DAY) {
        putDate(day);
      } else {
        misfit(
            Timestamp.ofEpochSecond(epochSecond, nanos).toString(),
            "Declare the column as TIMESTAMP");
      }
    }
  }

  static final class ToTimestamp extends ToTime {
    private final TimestampWritableV2 writable = new TimestampWritableV2();
    private @Nullable EpochTime forVectors;

    ToTimestamp(TimeFormats formats) {
      super("TIMESTAMP", formats);
    }

    @Override
    public void putDate(int epochDay) {
      putTimestamp((long) epochDay * IsoTime.SECONDS_PER_DAY, 0);
    }

    @Override
    public void putTimestamp(long epochSecond, int nanos) {
      if (forVectors == null) {
        writable.set(Timestamp.ofEpochSecond(epochSecond, nanos));
        value = writable;
      } else {
        forVectors.second = epochSecond;
        forVectors.nanos = nanos;
        value = forVectors;
      }
    }

    @Override
    public void feedVectors() {
      forVectors = new EpochTime();
    }
  }
}
