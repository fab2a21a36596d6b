package io.hiveojai.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TablePathTest {
  @Test
  void extraSlashesMeanNothing() {
    assertThat(TablePath.parse("//apps//users/")).hasToString("/apps/users");
  }

  @ParameterizedTest
  @CsvSource({
    "apps/users, starts with a slash",
    "/, starts with a slash",
    "/a/../../b, \"..\" step",
    "/a/., \"..\" step",
    "/a\tb, control character"
  })
  void refuses(String path, String reason) {
    assertThatThrownBy(() -> TablePath.parse(path)).hasMessageContaining(reason);
  }
}
