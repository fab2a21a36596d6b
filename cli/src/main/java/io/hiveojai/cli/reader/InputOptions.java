package io.hiveojai.cli.reader;

import io.hiveojai.cli.csv.CsvOptions;
import org.jspecify.annotations.Nullable;

/**
 * The user's options for reading input files.
 *
 * @param id the field that is taken out as the id; null if there is none
 * @param idIsOptional whether files may lack that field altogether. JSON records then have no id,
 *     and the id of CSV rows is their first column.
 */
public record InputOptions(
    @Nullable String id, boolean idIsOptional, Numbers numbers, CsvOptions csv) {
  /** Which type a JSON number without a tag gets. */
  public enum Numbers {
    /** The plainest that holds it: LONG, DOUBLE or DECIMAL. */
    JSON,
    /** DOUBLE, as OJAI tags every other type. */
    OJAI
  }
}
