package io.hiveojai.document.schema;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SchemaInferenceTest {
  @Test
  void theBranchesOfAHugeTreeAreTakenForMaps() {
    SchemaInference documents = SchemaInference.ofDocuments();
    documents.putMap();
    addTree(documents.field("tree"), 17);
    documents.field("name").putBoolean(true);

    assertThat(pathsIn(documents)).isLessThan(51_000);
    assertThat(documents.commonFields()).containsOnlyKeys("tree", "name");
  }

  private static void addTree(SchemaInference place, int depth) {
    if (depth == 0) {
      place.putBoolean(true);
      return;
    }
    place.putMap();
    addTree(place.field("l"), depth - 1);
    addTree(place.field("r"), depth - 1);
  }

  private static int pathsIn(SchemaInference place) {
    return 1 + place.members().values().stream().mapToInt(SchemaInferenceTest::pathsIn).sum();
  }
}
