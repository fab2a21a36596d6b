package io.hiveojai.store.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Heads and intents are stored, so every later build must read these. */
class FormatTest {
  private static final String WRITE = "00000000000000070000000000000009";

  private static byte[] bytes(String... hex) {
    return HexFormat.of().parseHex(String.join("", hex));
  }

  @Test
  void aHeadOfFormat1IsRead() throws IOException {
    byte[] stored =
        bytes(
            "01",
            "0000000000000005",
            "0000000000000004",
            "0000000000000002",
            "000000012a",
            WRITE,
            "00000003",
            "0000000000000001");

    CommitState head = CommitState.decode(stored);

    assertThat(List.of(head.revision(), head.version(), head.overwritten()))
        .containsExactly(5L, 4L, 2L);
    assertThat(head.storeData()).containsExactly(42);
    assertThat(head.isHeldBy(new UUID(7, 9))).isTrue();
    assertThat(head.step()).isEqualTo(3);
    assertThat(head.encode()).isEqualTo(stored);
    assertThatThrownBy(() -> CommitState.decode(bytes("02")))
        .hasMessageContaining("Use a newer release");
  }

  @Test
  void anIntentOfFormat1IsRead() throws IOException {
    CommitIntent intent =
        CommitIntent.decode(
            bytes(
                WRITE,
                "0000000000000004",
                "00094f5645525752495445",
                "0000000000000006",
                "00000001",
                "000000012a"));

    assertThat(intent.write().uuid()).isEqualTo(new UUID(7, 9));
    assertThat(List.of(intent.write().baseVersion(), intent.version())).containsExactly(4L, 6L);
    assertThat(intent.overwrites()).isTrue();
    assertThat(intent.parts(state -> state[0])).containsExactly((byte) 42);
  }
}
