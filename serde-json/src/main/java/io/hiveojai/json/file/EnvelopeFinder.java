package io.hiveojai.json.file;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.io.ByteStreams;
import io.hiveojai.document.FieldNames;
import io.hiveojai.document.json.TokenizerFactory;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Guesses from the start of JSON files whether their rows are inside an envelope, and where.
 *
 * <p>The rows are an array of objects, or an object of similar objects. If the user has named the
 * id, they are what has that field while the top-level value lacks it. Otherwise they must make up
 * most of a value that has no id, and that is alone in its file or has no other member.
 */
public final class EnvelopeFinder {
  private static final int HEAD_BYTES = 1 << 20;
  private static final int SHORT_ARRAY = 3;

  private final @Nullable String id;
  private final List<Container> containers = new ArrayList<>();
  private final List<Set<String>> keysOfFiles = new ArrayList<>();
  private @Nullable Container found;

  /** The id is the user's name or path for it, if there is one. */
  public EnvelopeFinder(@Nullable String id) {
    this.id = id;
  }

  /** Reads the start of a file, and returns whether that has decided the matter. */
  public boolean examine(InputStream text) {
    containers.clear();
    boolean isAlone = readFirstValue(text);
    if (containers.isEmpty()) {
      return false;
    }
    Container top = containers.get(0);
    keysOfFiles.add(top.keys);
    if (found != null) {
      return false;
    } else if (top.isArray) {
      found = rowsAfterHeader(top);
      return true;
    } else if (hasId(top) || !(isAlone || id != null || top.entries == 1)) {
      return true;
    }
    // A file without a candidate may be an envelope that has no rows.
    found =
        containers.stream()
            .filter(container -> mayBeRows(container, top))
            .max(Comparator.comparingLong(Container::bytes))
            .orElse(null);
    return found != null && id != null;
  }

  /** Without an id to go by, it is only a guess, and a file that lacks the path refutes it. */
  public Optional<RecordsPath> found() {
    return Optional.ofNullable(found)
        .map(rows -> rows.path)
        .filter(path -> id != null || path.isEmpty() || isInEveryFile(path.get(0)))
        .map(RecordsPath::new);
  }

  private boolean isInEveryFile(Object step) {
    return step instanceof Integer
        || keysOfFiles.stream().allMatch(keys -> keys.contains(FieldNames.fold((String) step)));
  }

  /** The one array in a short top-level array, whose other elements describe the page. */
  private @Nullable Container rowsAfterHeader(Container top) {
    Container rows = containers.get(containers.size() - 1);
    boolean holdsObjects = rows.first != null && rows.objects == rows.entries;
    return containers.size() == 2 && top.entries <= SHORT_ARRAY && holdsObjects ? rows : null;
  }

  /** Returns whether no other value follows within the file's head. */
  private boolean readFirstValue(InputStream text) {
    try (JsonParser json =
        TokenizerFactory.INSTANCE.createParser(ByteStreams.limit(text, HEAD_BYTES))) {
      JsonToken first = json.nextToken();
      if (first != null && first.isStructStart()) {
        read(json, new Container(Collections.emptyList(), json), true);
      }
      return json.nextToken() == null;
    } catch (IOException cutOffOrNotJson) {
      return true;
    }
  }

  /** Lists the container if only objects lead to it, or it is an array in the top-level one. */
  private void read(JsonParser json, Container container, boolean isListed) throws IOException {
    if (isListed) {
      containers.add(container);
    }
    boolean isTopArray = container.isArray && container.path.isEmpty();
    for (JsonToken token; (token = json.nextToken()) != null && !token.isStructEnd(); ) {
      List<Object> path = new ArrayList<>(container.path);
      if (token == JsonToken.FIELD_NAME) {
        path.add(json.currentName());
        container.keys.add(FieldNames.fold(json.currentName()));
        token = json.nextToken();
      } else if (isTopArray && container.entries > SHORT_ARRAY) {
        return;
      } else {
        path.add(container.entries);
      }
      Container inner = token.isStructStart() ? new Container(path, json) : null;
      try {
        if (inner != null) {
          read(json, inner, isListed && (!container.isArray || (isTopArray && inner.isArray)));
        }
      } finally {
        container.add(inner, json.currentLocation().getByteOffset());
      }
    }
  }

  private boolean hasId(Container record) {
    return id == null
        ? record.keys.contains(FieldNames.ID) || record.keys.contains("id")
        : record.keys.contains(FieldNames.fold(id))
            || record.keys.contains(FieldNames.fold(id).replaceFirst("[.\\[].*", ""));
  }

  private boolean mayBeRows(Container rows, Container top) {
    if (rows.first == null || rows.objects < rows.entries) {
      return false;
    }
    if (id != null) {
      return id.equals(RecordsPath.KEY_FIELD)
          ? !rows.isArray && rows.areAlike
          : hasId(rows.first) && (rows.isArray || rows.entries > 1);
    }
    boolean isMost = 2 * rows.bytes() >= top.bytes() || (top.entries == 1 && rows.path.size() == 1);
    return isMost && (rows.isArray || (rows.areAlike && rows.entries > 1));
  }

  /** What has been seen of an array or an object. */
  private static final class Container {
    final List<Object> path;
    final boolean isArray;
    final Set<String> keys = new HashSet<>();
    final long start;
    long end;
    int entries;
    int objects;

    /** The first of its entries that is an object. */
    @Nullable Container first;

    /** Whether each such entry has a key in common with the first. */
    boolean areAlike = true;

    Container(List<Object> path, JsonParser json) {
      this.path = path;
      isArray = json.currentToken() == JsonToken.START_ARRAY;
      start = json.currentLocation().getByteOffset();
      end = start;
    }

    void add(@Nullable Container entry, long entryEnd) {
      end = entryEnd;
      entries++;
      if (entry != null && !entry.isArray) {
        objects++;
        first = first == null ? entry : first;
        areAlike &= entry.keys.isEmpty() || !Collections.disjoint(entry.keys, first.keys);
      }
    }

    long bytes() {
      return end - start;
    }
  }
}
