package io.hiveojai.json;

import io.hiveojai.json.file.JsonFile;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** A record's text, with what {@link JsonInputFormat} has found out about it for the SerDe. */
public final class JsonRecord extends Text {
  /** Null in a copy that Hive has made. */
  @Nullable JsonFile file;

  long offset;

  /** Why the record is malformed, if the reader could not even keep its text. */
  @Nullable String problem;

  /**
   * The SerDe's converter. The reader uses it to find the end of the next record, and so converts
   * that record in the same pass.
   */
  @Nullable RecordConverter converter;

  /** Whether that converter holds this record. */
  boolean converted;
}
