package io.hiveojai.cli.csv.types;

import io.hiveojai.cli.csv.CsvRow;
import io.hiveojai.document.text.Ascii;
import java.util.regex.Pattern;
import org.ojai.Value.Type;

/** Recognizes the CSV cells that are no numbers: booleans, times and placeholders. */
public final class CellPatterns {

  private static final int DATE_LENGTH = "2024-03-09".length();
  private static final int TIME_LENGTH = "2024-03-09 08:00:00".length();
  private static final String TIME_FORM = "0000-00-00 00:00:00.000000000";
  private static final Pattern PLACEHOLDER =
      Pattern.compile("(?i) *(n/?a|nan|null|none|unknown|\\\\N|[-?.]|#n/a|#[a-z/0]+[!?])? *");
  private static final String MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?";
  private static final Pattern LOCAL_DATE =
      Pattern.compile(
          String.format(
              "(?i)(\\w{3,9}, )?(%s|%s|%s|%s)(?![\\d.])",
              "\\d\\d?[/-]\\d\\d?[/-](\\d\\d){1,2}",
              "\\d\\d?\\.\\d\\d?\\.\\d{4}|\\d\\d\\.\\d\\d\\.\\d\\d|\\d{4}\\.\\d\\d\\.\\d\\d",
              "\\d\\d?\\.?[ -]" + MONTH + "[ -](\\d\\d){1,2}",
              MONTH + " \\d\\d?,? \\d{4}"));

  private CellPatterns() {}

  /** Whether the cell is a word that people and spreadsheets put in place of a missing value. */
  public static boolean isPlaceholder(String cell) {
    return PLACEHOLDER.matcher(cell).matches();
  }

  /** Whether the text starts like a date that needs a pattern to be read, such as 3/4/2024. */
  public static boolean isLocalDate(String text) {
    return LOCAL_DATE.matcher(text).lookingAt();
  }

  /** BOOLEAN, DATE, TIMESTAMP or STRING. A time with an offset is STRING, to keep the offset. */
  static Type typeOf(CsvRow row, int column) {
    byte[] text = row.text.array();
    int start = row.start(column);
    int end = start + row.length(column);
    if (Ascii.isWord(text, start, end, "true") || Ascii.isWord(text, start, end, "false")) {
      return Type.BOOLEAN;
    }
    int length = end - start - (text[end - 1] == 'Z' ? 1 : 0);
    if (length > TIME_FORM.length() || (end - start != DATE_LENGTH && length < TIME_LENGTH)) {
      return Type.STRING;
    }
    for (int i = 0; i < length; i++) {
      char form = TIME_FORM.charAt(i);
      byte c = text[start + i];
      if (form == '0' ? !Ascii.isDigit(c) : c != form && !(form == ' ' && c == 'T')) {
        return Type.STRING;
      }
    }
    return end - start == DATE_LENGTH ? Type.DATE : Type.TIMESTAMP;
  }
}
