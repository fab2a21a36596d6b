package io.hiveojai.cli.load;

import io.hiveojai.document.ArraySink;
import io.hiveojai.document.DiscardingSink;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.MapSink;
import io.hiveojai.document.TextSink;
import io.hiveojai.document.ValueSink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds how an import's first documents spell a path to index, and what they hold there. */
final class SampledPath {
  private final List<String> typed;

  /** How many scalars each spelling of the path has. */
  private final Map<List<String>, Integer> scalars = new LinkedHashMap<>();

  private boolean meetsArray;
  private boolean endsAtObject;

  SampledPath(List<String> typed) {
    this.typed = typed;
  }

  /** The sink for the next document. */
  MapSink document() {
    return new Place(List.of());
  }

  List<String> typed() {
    return typed;
  }

  /** The path as it was typed, unless the documents have it only in other letter cases. */
  List<String> spelling() {
    return scalars.isEmpty() || scalars.containsKey(typed)
        ? typed
        : Collections.max(scalars.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  /** Tells the user if an index would hold nothing of the sample. */
  Optional<String> note() {
    if (!scalars.isEmpty()) {
      return Optional.empty();
    }
    String reason;
    if (meetsArray) {
      reason = "it leads into an array, and an index cannot hold its elements.";
    } else if (endsAtObject) {
      reason = "it is an object. Name a value in it, as home.city does.";
    } else {
      reason = "none has a value there. Check its spelling, and separate paths with commas.";
    }
    return Optional.of(
        "The index on %s finds none of the first records: %s"
            .formatted(FieldNames.spell(typed), reason));
  }

  /** The value under some first keys of the path, as one document spells them. */
  private final class Place extends TextSink implements MapSink {
    private final List<String> keys;

    Place(List<String> keys) {
      this.keys = keys;
    }

    private boolean isEnd() {
      return keys.size() == typed.size();
    }

    private void countScalar() {
      if (isEnd()) {
        scalars.merge(keys, 1, Integer::sum);
      }
    }

    @Override
    public @Nullable ValueSink field(String name) {
      if (isEnd() || !FieldNames.fold(name).equals(FieldNames.fold(typed.get(keys.size())))) {
        return null;
      }
      List<String> longer = new ArrayList<>(keys);
      longer.add(name);
      return new Place(longer);
    }

    @Override
    public void end() {}

    @Override
    public MapSink putMap() {
      endsAtObject |= isEnd();
      return this;
    }

    @Override
    public ArraySink putArray() {
      meetsArray = true;
      return DiscardingSink.ALL;
    }

    @Override
    public void putNull() {}

    @Override
    public void putString(byte[] utf8, int offset, int length) {
      countScalar();
    }

    @Override
    protected void putBare(String text) {
      countScalar();
    }

    @Override
    protected void putQuoted(String text) {
      countScalar();
    }
  }
}
