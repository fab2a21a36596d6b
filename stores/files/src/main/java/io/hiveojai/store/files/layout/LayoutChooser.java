package io.hiveojai.store.files.layout;

import io.hiveojai.document.FieldNames;
import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.id.IdType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.ojai.Value;
import org.ojai.Value.Type;

/**
 * Chooses a file's layout from a sample of its documents. Each key that is not rare gets a union,
 * with a branch for each type that it has had.
 */
public final class LayoutChooser {
  /** The setting for the most keys with a union, at all levels together. */
  private static final String MOST_PATHS = "ojai.shredded.paths";

  private static final int DEFAULT_MOST_PATHS = 2048;

  /** A key is rare if there are more than this many documents for each value that it has. */
  private static final int RARE = 1000;

  /** In a sample of more documents than this, a key that occurs once is rare too. */
  private static final int FEW_DOCUMENTS = 8;

  private static final int MOST_SCALAR_BRANCHES = 24;

  /** Maps with no more keys than this in all are always objects. */
  private static final int FEW_KEYS = 32;

  /**
   * An object has a tag for each member in each map. With more than this in a sample, sparse keys
   * are data whatever their types. Only the maps inside arrays and other maps can be so many.
   */
  private static final int MOST_SPARSE_TAGS = 4 << 20;

  private final PathSample documents = PathSample.ofDocuments();
  private final DocumentDecoder in = new DocumentDecoder();
  private final Layout.Builder nodes = new Layout.Builder();
  private final int mostPaths;
  private int count;
  private int leastValues;
  private int members;

  public LayoutChooser(int mostPaths) {
    this.mostPaths = mostPaths;
  }

  /** Reads the setting for the constructor. */
  public static int mostPathsIn(Configuration conf) throws IOException {
    String text = conf.getTrimmed(MOST_PATHS, Integer.toString(DEFAULT_MOST_PATHS));
    if (!text.matches("\\d{1,4}")) {
      throw new IOException(
          String.format(
              "Cannot use the setting %s=%s: give a number from 0 to 9999.", MOST_PATHS, text));
    }
    return Integer.parseInt(text);
  }

  /** Adds a document's encoded fields to the sample. */
  public void add(byte[] fields, int start, int length) {
    count++;
    in.reset(fields, start);
    documents.addFields(in, start + length);
  }

  public Layout choose(IdType idType) {
    leastValues = Math.max(count > FEW_DOCUMENTS ? 2 : 1, count / RARE);
    List<Integer> totals = new ArrayList<>();
    documents.members.forEach(field -> settle(field, totals));
    documents.members.forEach(field -> totals.add(field.total));
    if (totals.size() > mostPaths) {
      totals.sort(Comparator.reverseOrder());
      leastValues = Math.max(leastValues, totals.get(mostPaths));
    }
    Layout id = nodes.scalar(Shape.of(idType == IdType.STRING ? Type.STRING : Type.BINARY));
    List<Layout> fields = new ArrayList<>();
    fields.add(nodes.union(FieldNames.ID, Collections.singletonList(id)));
    fields.addAll(membersOf(documents));
    return nodes.of(Layout.Kind.OBJECT, fields);
  }

  /** Decides which maps have data as keys, and lists how many values each other key has. */
  private void settle(PathSample path, List<Integer> totals) {
    if (path.values != null || hasDataKeys(path)) {
      settle(path.collapse(), totals);
    }
    for (PathSample member : path.members) {
      totals.add(member.total);
      settle(member, totals);
    }
    if (path.elements != null) {
      settle(path.elements, totals);
    }
  }

  /**
   * Keys are data if many of the entries have a rare one. They are also data if each map has few of
   * them and all values have one type, which is not so for a payload that varies by its kind.
   */
  private boolean hasDataKeys(PathSample path) {
    if (path.members.size() <= FEW_KEYS) {
      return false;
    }
    long entries = 0;
    long rare = 0;
    long nulls = 0;
    long[] byType = new long[ScalarKey.LIMIT];
    for (PathSample member : path.members) {
      entries += member.total;
      rare += member.total < leastValues ? member.total : 0;
      nulls += member.counts[Value.TYPE_CODE_NULL];
      Arrays.setAll(byType, key -> byType[key] + member.counts[key]);
    }
    long commonest = Arrays.stream(byType).max().orElse(0);
    long slots = (long) path.counts[Value.TYPE_CODE_MAP] * path.members.size();
    boolean sparse = entries * 4 < slots;
    boolean ofOneType = commonest * 20 >= (entries - nulls) * 19;
    return rare * 20 > entries || (sparse && (ofOneType || slots > MOST_SPARSE_TAGS));
  }

  private List<Layout> membersOf(PathSample path) {
    List<Layout> unions = new ArrayList<>();
    for (int member : MemberOrder.of(path.members)) {
      PathSample values = path.members.get(member);
      String name = path.keys.text(member);
      // A name that is not UTF-8 would not come back from a String.
      byte[] utf8 = name.getBytes(StandardCharsets.UTF_8);
      if (values.total >= leastValues
          && members < mostPaths
          && !(path == documents && name.equals(FieldNames.ID))
          && path.keys.is(member, utf8, 0, utf8.length)) {
        members++;
        unions.add(unionOf(name, values));
      }
    }
    return unions;
  }

  private Layout unionOf(String name, PathSample path) {
    List<Layout> branches = new ArrayList<>();
    for (int key = Value.TYPE_CODE_NULL + 1; key < ScalarKey.LIMIT; key++) {
      if (path.counts[key] == 0) {
        continue;
      }
      if (key == Value.TYPE_CODE_ARRAY) {
        branches.add(listOf(Layout.Kind.ARRAY, path.elements()));
      } else if (key == Value.TYPE_CODE_MAP) {
        branches.add(
            path.values == null
                ? nodes.of(Layout.Kind.OBJECT, membersOf(path))
                : listOf(Layout.Kind.MAP, path.values));
      } else if (branches.size() < MOST_SCALAR_BRANCHES) {
        branches.add(nodes.scalar(ScalarKey.shapeOf(key)));
      }
    }
    branches.add(nodes.of(Layout.Kind.ENCODED, Collections.emptyList()));
    return nodes.union(name, branches);
  }

  private Layout listOf(Layout.Kind kind, PathSample content) {
    return nodes.of(kind, Collections.singletonList(unionOf("", content)));
  }
}
