package io.hiveojai.cli.csv;

import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.Dialect;
import io.hiveojai.mapping.table.TableProperties;
import io.hiveojai.mapping.table.TimeFormats;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The user's options for CSV files. One that is null is detected in each file. */
public record CsvOptions(
    CsvColumnList columns,
    Header header,
    @Nullable String delimiter,
    @Nullable DecimalMark decimalMark,
    String timeFormats) {
  /** Whether a file whose columns the user has named starts with a header. */
  public enum Header {
    DETECTED,
    PRESENT,
    ABSENT
  }

  /** Throws {@link IllegalArgumentException} if a format is not valid. */
  public Dialect dialect() {
    try {
      return Dialect.ofDocuments(
          new TableProperties(Map.of(TimeFormats.PROPERTY.name(), timeFormats)));
    } catch (DefinitionException e) {
      // It has the parser's reason only as text, after the names of a table and of the property.
      throw new IllegalArgumentException(
          String.valueOf(e.getMessage()).replaceFirst(".*is not valid: ", ""), e);
    }
  }
}
