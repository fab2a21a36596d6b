package io.hiveojai.store.files;

import static io.hiveojai.document.Trees.map;

import io.hiveojai.document.RandomDocuments;
import io.hiveojai.document.schema.Shape;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Seeded documents of several kinds, with all that makes a file's layout hard to choose. */
public final class MixedDocuments {
  private final Random random;
  private final RandomDocuments values;
  private final List<Map<String, Shape>> kinds = new ArrayList<>();

  public MixedDocuments(long seed) {
    random = new Random(seed);
    values = new RandomDocuments(seed);
  }

  /** Documents of different eras have different kinds, and so do not fit each other's layout. */
  public Fields next(int era) {
    while (kinds.size() < 2 * era + 2) {
      kinds.add(values.fields());
    }
    Map<String, Shape> kind = kinds.get(2 * era + random.nextInt(2));
    Fields document = new Fields();
    values.document(kind).forEach(document::add);
    switch (random.nextInt(24)) {
      case 0 -> values.document(kind).forEach(document::add);
      case 1 -> document.add("rare" + random.nextInt(5000), random.nextInt());
      case 2 -> document.add("twice", new Fields().add("k", 1).add("l", null).add("k", "again"));
      case 3 -> document.add("deep", nested(random.nextInt(40)));
      case 4, 5, 6 -> document.add("byUser", withDataKeys(kind));
      case 7 ->
          document.add("exact", BigDecimal.valueOf(random.nextLong(), random.nextInt(-3, 45)));
      case 8 -> document.add("_ID", List.of(map("_id", era), map(), List.of()));
      default -> {}
    }
    if (random.nextInt(10) == 0) {
      document.shuffle(random);
    }
    return document;
  }

  private Fields withDataKeys(Map<String, Shape> kind) {
    Fields map = new Fields();
    for (int left = random.nextInt(8); left > 0; left--) {
      map.add("u" + random.nextInt(1500), left % 4 == 0 ? values.document(kind) : (Object) left);
    }
    return map;
  }

  private Object nested(int depth) {
    if (depth == 0) {
      return random.nextBoolean() ? "leaf" : null;
    }
    return random.nextInt(8) == 0
        ? Arrays.asList(nested(depth - 1), 1)
        : map("d", nested(depth - 1));
  }
}
