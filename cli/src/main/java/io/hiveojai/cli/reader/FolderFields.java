package io.hiveojai.cli.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.document.MapSink;
import io.hiveojai.document.ValueSink;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields that a file's folders give each of its records, unless the record has its own. */
final class FolderFields {
  private final String[] names;
  private final int[] nameBytes;
  private final byte[][] values;
  private final boolean[] isTaken;

  FolderFields(Map<String, @Nullable String> partition) {
    names =
        partition.keySet().stream()
            .filter(key -> partition.get(key) != null)
            .toArray(String[]::new);
    values =
        Arrays.stream(names)
            .map(key -> String.valueOf(partition.get(key)).getBytes(UTF_8))
            .toArray(byte[][]::new);
    nameBytes = Arrays.stream(names).mapToInt(name -> name.getBytes(UTF_8).length).toArray();
    isTaken = new boolean[names.length];
  }

  void beginRecord() {
    Arrays.fill(isTaken, false);
  }

  /** Whether a key of this length in UTF-8 can be one of the names. */
  boolean mayHaveName(int bytes) {
    for (int length : nameBytes) {
      if (length == bytes) {
        return true;
      }
    }
    return false;
  }

  void noteOwnField(String key) {
    for (int i = 0; i < names.length; i++) {
      isTaken[i] |= names[i].equalsIgnoreCase(key);
    }
  }

  void addTo(MapSink record) {
    for (int i = 0; i < names.length; i++) {
      ValueSink value = isTaken[i] ? null : record.field(names[i]);
      if (value != null) {
        value.putString(values[i], 0, values[i].length);
      }
    }
  }
}
