package io.hiveojai.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.FileNotFoundException;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class HiveErrorsTest {
  private final IOException failure = new IOException("Cannot read.", new FileNotFoundException());

  @Test
  void theMessageSurvivesEveryHook() {
    HiveErrors.Action failing =
        () -> {
          throw failure;
        };

    assertThatThrownBy(() -> HiveErrors.runUnchecked(failing))
        .hasMessage("Cannot read.")
        .hasCause(failure);
    assertThatThrownBy(() -> HiveErrors.runInMetaHook(failing))
        .hasMessage("Cannot read.")
        .hasCause(failure);
  }

  @Test
  void aMissingFileIsHiddenFromGetSplits() {
    assertThat(HiveErrors.inGetSplits(failure))
        .hasMessage("Cannot read.")
        .hasNoCause()
        .hasSuppressedException(failure);
  }
}
