package io.hiveojai.cli.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveojai.cli.input.BadRecordException;
import io.hiveojai.document.ByteBuilder;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.mapping.table.FieldPath;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ojai.Value;

/** Finds the value at a path in encoded documents. Its keys match in any letter case. */
final class NestedValueFinder {
  static final int ABSENT = -1;

  private final String spelled;
  private final List<Object> steps;
  private final DocumentDecoder in = new DocumentDecoder();

  private NestedValueFinder(String spelled, List<Object> steps) {
    this.spelled = spelled;
    this.steps =
        steps.stream()
            .map(step -> step instanceof String key ? key.getBytes(UTF_8) : step)
            .toList();
  }

  /** Null unless the text is a path of several steps. */
  static @Nullable NestedValueFinder of(String path) {
    try {
      List<Object> steps = FieldPath.parse(path).steps();
      return steps.size() > 1 ? new NestedValueFinder(path, steps) : null;
    } catch (IllegalArgumentException onlyAKey) {
      return null;
    }
  }

  /** The offset of the value's tag in the document. */
  int find(ByteBuilder document) throws BadRecordException {
    in.reset(document.array(), 0);
    int value = findKey((byte[]) steps.get(0), document.length());
    for (int i = 1; i < steps.size() && value != ABSENT; i++) {
      byte tag = in.seek(value).readTag();
      if (steps.get(i) instanceof byte[] key) {
        value = tag == Value.TYPE_CODE_MAP ? findKey(key, in.readEnd()) : ABSENT;
      } else {
        value =
            tag == Value.TYPE_CODE_ARRAY ? findIndex((Integer) steps.get(i), in.readEnd()) : ABSENT;
      }
    }
    return value;
  }

  /** A key that matches exactly wins over those that match in another case. */
  private int findKey(byte[] key, int end) throws BadRecordException {
    int found = ABSENT;
    int exact = 0;
    int loose = 0;
    for (; in.position() < end; in.skipValue()) {
      int length = in.readCount();
      int start = in.position();
      in.seek(start + length);
      if (Arrays.equals(in.bytes(), start, start + length, key, 0, key.length)) {
        exact++;
        found = in.position();
      } else if (exact == 0 && length == key.length && equalsIgnoreCase(key, start)) {
        loose++;
        found = in.position();
      }
    }
    if ((exact == 0 ? loose : exact) > 1) {
      throw new BadRecordException("it has more than one field " + spelled);
    }
    return found;
  }

  private boolean equalsIgnoreCase(byte[] key, int start) {
    return new String(in.bytes(), start, key.length, UTF_8)
        .equalsIgnoreCase(new String(key, UTF_8));
  }

  private int findIndex(int index, int end) {
    for (int left = index; left > 0 && in.position() < end; left--) {
      in.skipValue();
    }
    return in.position() < end ? in.position() : ABSENT;
  }
}
