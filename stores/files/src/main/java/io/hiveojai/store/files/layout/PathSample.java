package io.hiveojai.store.files.layout;

import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.vector.ScalarVector;
import io.hiveojai.store.files.page.BytesDictionary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Value;

/** Counts the values at one path of some documents. It has a child for each key below it. */
final class PathSample {
  /** Deeper values get no columns. */
  private static final int DEEPEST = 24;

  /** Maps that have more keys than this are known to have data as keys. */
  private static final int MOST_KEYS = 1000;

  /** Once this many paths are counted, a few keys are taken for data. */
  private static final int MANY_PATHS = 16_000;

  /**
   * A path takes about a kilobyte. New ones beyond this many are not counted, and get no columns.
   */
  private static final int MOST_PATHS = 32_000;

  /** Each level has this much less room, so that a deep tree cannot crowd out shallow paths. */
  private static final int PATHS_PER_LEVEL = 400;

  private static final int FEW_KEYS = 32;
  private static final int MOST_FIELDS = 4096;

  /** By {@link ScalarKey}, which is the type code for a null, a map and an array. */
  final int[] counts = new int[ScalarKey.LIMIT];

  int total;

  /** The maps' keys, and the values under each. Both are empty once the keys count as data. */
  final BytesDictionary keys = new BytesDictionary();

  final List<PathSample> members = new ArrayList<>();

  /** How often each other member of the parent came right after this one. */
  final Map<PathSample, int[]> followers = new LinkedHashMap<>();

  /** The values under all keys, if the keys are data. */
  @Nullable PathSample values;

  @Nullable PathSample elements;

  private final int depth;

  /** The number of paths in the whole tree, which all of its nodes share. */
  private final int[] paths;

  private PathSample(int depth, int[] paths) {
    this.depth = depth;
    this.paths = paths;
    paths[0]++;
  }

  static PathSample ofDocuments() {
    return new PathSample(0, new int[1]);
  }

  /** Counts a map whose fields run from the cursor to {@code end}. */
  void addFields(DocumentDecoder in, int end) {
    PathSample previous = null;
    while (in.position() < end) {
      int length = in.readCount();
      PathSample member = memberFor(in.bytes(), in.position(), length);
      in.seek(in.position() + length);
      if (member == null) {
        in.skipValue();
        continue;
      }
      if (previous != null && previous != member && values == null) {
        previous.followers.computeIfAbsent(member, next -> new int[1])[0]++;
      }
      previous = member;
      member.addValue(in);
    }
  }

  private void addValue(DocumentDecoder in) {
    int key = ScalarKey.at(in);
    boolean container = key == Value.TYPE_CODE_MAP || key == Value.TYPE_CODE_ARRAY;
    boolean whole =
        depth == DEEPEST || (key == Value.TYPE_CODE_ARRAY && elements == null && !hasRoom());
    total++;
    counts[container && whole ? ScalarKey.NONE : key]++;
    if (!container || whole) {
      in.skipValue();
    } else if (in.readTag() == Value.TYPE_CODE_MAP) {
      addFields(in, in.readEnd());
    } else {
      for (int end = in.readEnd(); in.position() < end; ) {
        elements().addValue(in);
      }
    }
  }

  PathSample elements() {
    if (elements == null) {
      elements = new PathSample(depth + 1, paths);
    }
    return elements;
  }

  /** Takes the keys for data from now on, and returns the values under all of them. */
  PathSample collapse() {
    if (values == null) {
      values = new PathSample(depth + 1, paths);
      members.forEach(PathSample::release);
      members.forEach(values::merge);
      members.clear();
      keys.clear();
    }
    return values;
  }

  /** Gives back the room of this path and of those below it. */
  private void release() {
    paths[0]--;
    members.forEach(PathSample::release);
    if (values != null) {
      values.release();
    }
    if (elements != null) {
      elements.release();
    }
  }

  private boolean hasRoom() {
    return paths[0] < MOST_PATHS - depth * PATHS_PER_LEVEL;
  }

  /** Null for a new key that there is no room for. */
  private @Nullable PathSample memberFor(byte[] name, int start, int length) {
    if (values != null) {
      return values;
    }
    int known = keys.find(name, start, length);
    if (known >= 0) {
      return members.get(known);
    } else if (depth == 0 && members.size() == MOST_FIELDS) {
      return null;
    } else if (depth > 0 && members.size() >= (paths[0] > MANY_PATHS ? FEW_KEYS : MOST_KEYS)) {
      return collapse();
    } else if (!hasRoom()) {
      return null;
    }
    keys.add(name, start, length);
    members.add(new PathSample(depth + 1, paths));
    return members.get(members.size() - 1);
  }

  private void merge(PathSample other) {
    total += other.total;
    Arrays.setAll(counts, key -> counts[key] + other.counts[key]);
    if (other.elements != null) {
      elements().merge(other.elements);
    }
    if (other.values != null) {
      collapse().merge(other.values);
    }
    ScalarVector names = other.keys.entries();
    Map<PathSample, PathSample> merged = new HashMap<>();
    for (int i = 0; i < names.size; i++) {
      PathSample own = memberFor(names.bytes, names.offsets[i], names.length(i));
      if (own != null) {
        own.merge(other.members.get(i));
        merged.put(other.members.get(i), own);
      }
    }
    for (PathSample theirs : other.members) {
      PathSample own = merged.get(theirs);
      theirs.followers.forEach(
          (next, count) -> {
            if (own != null && merged.containsKey(next)) {
              own.followers.computeIfAbsent(merged.get(next), key -> new int[1])[0] += count[0];
            }
          });
    }
  }
}
