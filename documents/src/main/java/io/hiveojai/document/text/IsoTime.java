package io.hiveojai.document.text;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/**
 * Parses a date, or a date and time, that starts with its year: ISO 8601 in its extended and basic
 * forms, and Hive's own spelling. Works on bytes, as java.time's parsers would cost more than all
 * else in a row.
 */
public final class IsoTime {
  public static final int SECONDS_PER_DAY = 86_400;

  private static final int INVALID = -1;
  private static final int LARGEST_YEAR_DIGITS = 6;
  private static final int LARGEST_OFFSET_HOURS = 18;

  private byte[] text = {};
  private int at;
  private int end;
  private long epochSecond;
  private int nanos;
  private boolean outOfRange;

  /** Returns whether the text is valid. A time without an offset is taken as UTC. */
  public boolean parse(byte[] utf8, int start, int limit) {
    text = utf8;
    at = start;
    end = limit;
    nanos = 0;
    outOfRange = false;
    return readDate() && (at == end || (readClock() && readOffset() && at == end));
  }

  /** Whether the text was spelled well but named a day or a time that does not exist. */
  public boolean wasOutOfRange() {
    return outOfRange;
  }

  public long epochSecond() {
    return epochSecond;
  }

  public int nanos() {
    return nanos;
  }

  private boolean readDate() {
    boolean negative = skip('-');
    int year = readNumber(4, negative || skip('+') ? LARGEST_YEAR_DIGITS : 4);
    int month;
    int day;
    if (skip('-') || skip('/')) {
      byte separator = text[at - 1];
      month = readNumber(1, 2);
      day = skip((char) separator) ? readNumber(1, 2) : INVALID;
    } else {
      month = readNumber(2, 2);
      day = readNumber(2, 2);
    }
    if (year == INVALID || month < 1 || month > 12 || day < 1) {
      return false;
    }
    year = negative ? -year : year;
    if (day > Month.of(month).length(Year.isLeap(year))) {
      outOfRange = !atDigit();
      return false;
    }
    epochSecond = LocalDate.of(year, month, day).toEpochDay() * SECONDS_PER_DAY;
    return true;
  }

  private boolean readClock() {
    if (!skip('T') && !skip(' ') && !skip('t')) {
      return false;
    }
    int hourStart = at;
    int hour = readNumber(1, 2);
    boolean extended = skip(':');
    if (!extended && at - hourStart < 2) {
      return false;
    }
    int minute = readNumber(2, 2);
    int second = 0;
    if (extended ? skip(':') : atDigit()) {
      second = readNumber(2, 2);
      if ((skip('.') || skip(',')) && !readFraction()) {
        return false;
      }
    }
    epochSecond += hour * 3600L + minute * 60L + second;
    outOfRange = hour >= 24 || minute >= 60 || second >= 60;
    return isBelow(hour, 24) && isBelow(minute, 60) && isBelow(second, 60);
  }

  private boolean readFraction() {
    int start = at;
    for (int weight = 100_000_000; atDigit(); weight /= 10) {
      int digit = text[at++] - '0';
      if (weight == 0 && digit != 0) {
        return false;
      }
      nanos += digit * weight;
    }
    return at > start;
  }

  private boolean readOffset() {
    skip(' ');
    if (at == end || skip('Z') || skip('z')) {
      return true;
    }
    if (Ascii.isWord(text, at, end, "utc") || Ascii.isWord(text, at, end, "gmt")) {
      at = end;
      return true;
    }
    boolean behind = skip('-');
    if (!behind && !skip('+')) {
      return false;
    }
    int hours = readNumber(2, 2);
    int minutes = skip(':') || atDigit() ? readNumber(2, 2) : 0;
    epochSecond += (behind ? 1 : -1) * (hours * 3600L + minutes * 60L);
    return isBelow(hours, LARGEST_OFFSET_HOURS + 1) && isBelow(minutes, 60);
  }

  private int readNumber(int fewestDigits, int mostDigits) {
    int start = at;
    int limit = Math.min(end, start + mostDigits);
    int next = start;
    int number = 0;
    for (; next < limit && Ascii.isDigit(text[next]); next++) {
      number = number * 10 + (text[next] - '0');
    }
    at = next;
    return next - start < fewestDigits ? INVALID : number;
  }

  private boolean atDigit() {
    return at < end && Ascii.isDigit(text[at]);
  }

  private boolean skip(char expected) {
    boolean found = at < end && text[at] == expected;
    if (found) {
      at++;
    }
    return found;
  }

  private static boolean isBelow(int number, int bound) {
    return number != INVALID && number < bound;
  }
}
