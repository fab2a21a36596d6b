package io.hiveojai.cli.csv;

import io.hiveojai.mapping.table.TimeFormats;
import org.jspecify.annotations.Nullable;

/** The user's options for CSV files. One that is null is detected in each file. */
public record CsvOptions(
    CsvColumnList columns,
    Header header,
    @Nullable String delimiter,
    @Nullable DecimalMark decimalMark,
    TimeFormats timeFormats) {
  /** Whether a file whose columns the user has named starts with a header. */
  public enum Header {
    DETECTED,
    PRESENT,
    ABSENT
  }
}
