package io.hiveojai.store;

import io.hiveojai.document.text.Excerpt;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import org.jspecify.annotations.Nullable;

/** Names an earlier version of a document table, by its number or by a time. */
public final class AsOf {
  private final String text;
  private final @Nullable TemporalAccessor time;

  private AsOf(String text, @Nullable TemporalAccessor time) {
    this.text = text;
    this.time = time;
  }

  /** Throws {@link IllegalArgumentException} with the reason if the text names neither. */
  public static AsOf parse(String given) {
    String text = given.trim();
    if (text.matches("\\d{1,18}")) {
      return new AsOf(text, null);
    }
    try {
      String iso = text.replaceFirst("^(\\S+) ", "$1T") + (text.contains(":") ? "" : "T00:00");
      return new AsOf(
          text,
          DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, ZonedDateTime::from, LocalDateTime::from));
    } catch (DateTimeParseException notATime) {
      throw new IllegalArgumentException(
          Excerpt.quoted(given)
              + " is neither the number of a version nor a time such as '2027-01-31 14:30:00'.");
    }
  }

  public static AsOf time(long epochMillis) {
    return parse(Instant.ofEpochMilli(epochMillis).toString());
  }

  /** A time without an offset is in the given zone. */
  public long versionIn(DocumentTable table, ZoneId zone) throws IOException {
    table.requireHistory();
    if (time == null) {
      return Long.parseLong(text);
    }
    return table.versionAt(
        Instant.from(time instanceof LocalDateTime ? ((LocalDateTime) time).atZone(zone) : time));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof AsOf && text.equals(((AsOf) other).text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }
}
