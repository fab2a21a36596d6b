package io.hiveojai.mapping.table;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.text.Excerpt;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The value of {@code timestamp.formats}: the patterns and the unit that a table declares for its
 * times. ISO 8601 is always read, and needs no declaring.
 */
public final class TimeFormats {
  /** Each is a thousandth of the one before. */
  private static final List<String> UNITS = Arrays.asList("seconds", "millis", "micros", "nanos");

  private static final Pattern UNIVERSAL = Pattern.compile("(?i)(?<![a-z])(UTC|GMT|Z)(?![a-z])");

  public static final Property<TimeFormats> PROPERTY =
      Property.of(TimeFormats::new, "timestamp.formats").withDefault(new TimeFormats(""));

  private final List<DateTimeFormatter> patterns = new ArrayList<>();
  private OptionalInt epochDigits = OptionalInt.empty();

  private TimeFormats(String list) {
    // As in Hive, a backslash keeps a comma in a pattern.
    for (String item : list.split("(?<!\\\\),", -1)) {
      add(item.trim().replace("\\,", ","));
    }
  }

  /**
   * Present if a unit is declared: how many of a number's last digits are the fraction of a second,
   * such as 3 for millis.
   */
  public OptionalInt epochDigits() {
    return epochDigits;
  }

  public boolean hasPatterns() {
    return !patterns.isEmpty();
  }

  /** The time by the first pattern that the text fits. One without a zone is taken as UTC. */
  public @Nullable Instant parse(String text) {
    for (DateTimeFormatter pattern : patterns) {
      // Trying first without resolving spares an exception for each value of another pattern.
      if (fits(pattern, text)) {
        Instant time = resolve(pattern, text);
        if (time != null) {
          return time;
        }
      }
    }
    return null;
  }

  /** Whether the text has the form of a pattern, even if it names no time, as 2/30/2024 does. */
  public boolean fitsAPattern(String text) {
    return patterns.stream().anyMatch(pattern -> fits(pattern, text));
  }

  private static boolean fits(DateTimeFormatter pattern, String text) {
    ParsePosition position = new ParsePosition(0);
    return pattern.parseUnresolved(text, position) != null && position.getIndex() == text.length();
  }

  private void add(String item) {
    String word = FieldNames.fold(item);
    if (UNITS.contains(word)) {
      if (epochDigits.isPresent()) {
        throw new IllegalArgumentException("it names two units, and a number can have only one.");
      }
      epochDigits = OptionalInt.of(3 * UNITS.indexOf(word));
    } else if (word.equals("rfc1123")) {
      patterns.add(DateTimeFormatter.RFC_1123_DATE_TIME.withResolverStyle(ResolverStyle.STRICT));
    } else if (!word.isEmpty() && !word.equals("iso8601")) {
      patterns.add(compile(item));
    }
  }

  private static DateTimeFormatter compile(String pattern) {
    // In the Joda patterns of Hive 3, Y is the year; to java.time it is the year of a week.
    String javaPattern =
        pattern.contains("w") ? pattern : pattern.replaceAll("Y(?=([^']*'[^']*')*[^']*$)", "y");
    try {
      DateTimeFormatter formatter =
          new DateTimeFormatterBuilder()
              .parseCaseInsensitive()
              .appendPattern(javaPattern)
              .parseDefaulting(ChronoField.ERA, 1)
              .toFormatter(Locale.US)
              // Else 30 February would become the month's last day.
              .withResolverStyle(ResolverStyle.STRICT);
      String sample =
          formatter.format(Instant.parse("2024-11-23T00:00:00Z").atZone(ZoneId.of("UTC")));
      if (resolve(formatter, sample) == null) {
        throw new IllegalArgumentException("it does not settle the day, or the hour of the day");
      }
      return formatter;
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new IllegalArgumentException(
          String.format(
              "%s is neither a pattern such as M/d/yyyy HH:mm nor one of %s (%s).",
              Excerpt.quoted(pattern), String.join(", ", UNITS), e.getMessage()),
          e);
    }
  }

  /**
   * Whether the text names its zone unambiguously. For an abbreviation such as BST or IST, Java
   * would pick any one of the zones that share it.
   */
  private static boolean isSpelledOut(ZoneId zone, String text) {
    return (zone.getId().contains("/") && text.contains(zone.getId()))
        || zone instanceof ZoneOffset
        || UNIVERSAL.matcher(text).find();
  }

  private static @Nullable Instant resolve(DateTimeFormatter pattern, String text) {
    try {
      TemporalAccessor fields = pattern.parse(text);
      LocalTime time = fields.query(TemporalQueries.localTime());
      if (time == null
          && (fields.isSupported(ChronoField.HOUR_OF_AMPM)
              || fields.isSupported(ChronoField.MINUTE_OF_HOUR))) {
        return null;
      }
      ZoneId zone = fields.query(TemporalQueries.offset());
      if (zone == null) {
        zone = fields.query(TemporalQueries.zone());
        if (zone != null && !isSpelledOut(zone, text)) {
          return null;
        }
      }
      return LocalDate.from(fields)
          .atTime(time == null ? LocalTime.MIDNIGHT : time)
          .atZone(zone == null ? ZoneOffset.UTC : zone)
          .toInstant();
    } catch (DateTimeException noSuchTime) {
      return null;
    }
  }
}
