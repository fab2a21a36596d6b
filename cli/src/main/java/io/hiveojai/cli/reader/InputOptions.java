package io.hiveojai.cli.reader;

import io.hiveojai.cli.csv.CsvOptions;
import io.hiveojai.json.file.RecordsPath;
import org.jspecify.annotations.Nullable;

/**
 * The user's options for reading input files.
 *
 * @param id the field that is taken out as the id; null if there is none
 * @param idIsOptional whether files may lack that field altogether. JSON records then have no id,
 *     and the id of CSV rows is their first column.
 * @param generatesIds whether a record that lacks that field gets a new id
 * @param records where the rows are in JSON; null if they are its top-level values
 */
public record InputOptions(
    @Nullable String id,
    boolean idIsOptional,
    boolean generatesIds,
    @Nullable RecordsPath records,
    Numbers numbers,
    CsvOptions csv) {
  public InputOptions withRecords(RecordsPath path) {
    return new InputOptions(id, idIsOptional, generatesIds, path, numbers, csv);
  }

  /** Which type a JSON number without a tag gets. */
  public enum Numbers {
    /** The plainest that holds it: LONG, DOUBLE or DECIMAL. */
    JSON,
    /** DOUBLE, as OJAI tags every other type. */
    OJAI
  }
}
