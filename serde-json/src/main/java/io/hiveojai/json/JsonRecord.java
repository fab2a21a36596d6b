package io.hiveojai.json;

import io.hiveojai.json.file.JsonFile;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** A record's text as {@link JsonInputFormat} hands it to the SerDe, and what else it knows. */
public final class JsonRecord extends Text {
  /** Null in a copy that Hive has made. */
  @Nullable JsonFile file;

  long offset;

  /** What is wrong with a record that has no text to show it. */
  @Nullable String problem;

  /** Left by the SerDe, so that the reader can find the next record's end by converting it. */
  @Nullable RecordConverter converter;

  /** Whether that converter holds this record. */
  boolean converted;
}
