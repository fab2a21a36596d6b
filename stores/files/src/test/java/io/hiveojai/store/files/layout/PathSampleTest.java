package io.hiveojai.store.files.layout;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.document.binary.DocumentDecoder;
import io.hiveojai.store.files.Encoded;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PathSampleTest {
  private final PathSample documents = PathSample.ofDocuments();

  @Test
  void aTreeFillsNeitherTheMemoryNorTheRoomOfShallowPaths() {
    add(map("tree", tree(16)));
    add(map("meta", map("name", "x")));

    assertThat(pathsIn(documents)).isBetween(20_000, 32_000);
    assertThat(documents.members.get(1).keys.text(0)).isEqualTo("name");
  }

  @Test
  void keysThatTurnOutToBeDataGiveTheirRoomBack() {
    for (int i = 0; i < 100; i++) {
      add(map("byKey", map("k" + i, tree(10))));
    }
    int before = pathsIn(documents);
    add(map("tree", tree(10)));

    assertThat(pathsIn(documents) - before).isEqualTo(2047);
  }

  private void add(Map<String, Object> document) {
    byte[] fields = Encoded.of(document).array();
    DocumentDecoder in = new DocumentDecoder();
    in.reset(fields, 0);
    documents.addFields(in, fields.length);
  }

  private static Object tree(int depth) {
    Object below = depth == 0 ? null : tree(depth - 1);
    return below == null ? 1 : map("l", below, "r", below);
  }

  private static int pathsIn(PathSample path) {
    int below = path.members.stream().mapToInt(PathSampleTest::pathsIn).sum();
    return 1 + below + (path.values == null ? 0 : pathsIn(path.values));
  }
}
