package io.hiveojai.store.hbase.commit;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.store.io.Wire;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class CommitDaysTest {
  private static long hour(int number) {
    return Duration.ofHours(number).toMillis();
  }

  @Test
  void aWriteToAnIdleTableIsNotOldBecauseItsVersionIs() {
    CommitDays days = CommitDays.NONE.with(hour(1)).with(hour(1000));

    assertThat(days.mayHaveForgottenSince(hour(1), hour(1001))).isFalse();
    assertThat(days.mayHaveForgottenSince(hour(1), hour(1000 + 7 * 24))).isTrue();
  }

  @Test
  void aBusyTableTellsOldWritesFromRecentOnesInLittleSpace() throws IOException {
    CommitDays days = CommitDays.NONE;
    for (int now = 1; now < 1000; now++) {
      byte[] stored = Wire.encode(days.with(hour(now))::write);
      days = CommitDays.read(new DataInputStream(new ByteArrayInputStream(stored)));

      assertThat(stored.length).isLessThanOrEqualTo(8 * Long.BYTES);
      assertThat(days.mayHaveForgottenSince(hour(now - 6 * 24), hour(now))).isFalse();
      assertThat(days.mayHaveForgottenSince(hour(now - 7 * 24 - 1), hour(now)) || now <= 7 * 24)
          .as("hour " + now)
          .isTrue();
    }
  }
}
