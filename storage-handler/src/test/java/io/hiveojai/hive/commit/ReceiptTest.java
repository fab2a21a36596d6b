package io.hiveojai.hive.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.store.StagedPart;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReceiptTest {
  @Test
  void eachTaskCountsOnceAndInAFixedOrder() throws IOException {
    assertThat(choose(done("b", 0, 5, 1), done("a", 0, 5, 2), done("b", 1, 5, 3)))
        .containsExactly(2, 3);
  }

  @Test
  void aTwinThatStoppedHalfWayLosesToTheAttemptThatFinished() throws IOException {
    assertThat(choose(done("a", 0, 9, 1), done("a", 1, 4, 2), aborted("a", 2))).containsExactly(1);
  }

  @Test
  void allWritersOfTheChosenAttemptCount() throws IOException {
    assertThat(choose(done("a", 0, 4, 1), done("a", 1, 3, 2), done("a", 1, 3, 3)))
        .containsExactly(2, 3);
  }

  @Test
  void aTaskThatWasOnlyAbortedFailsTheCommit() {
    assertThatThrownBy(() -> choose(done("a", 0, 1, 1), aborted("b", 0)))
        .hasMessageStartingWith("Cannot write table t: Hive aborted a task");
  }

  private static Receipt done(String task, int attempt, long rows, int part) {
    return new Receipt(new TaskAttempt(task, attempt), rows, new StagedPart(new byte[part]));
  }

  private static Receipt aborted(String task, int attempt) {
    return new Receipt(new TaskAttempt(task, attempt), 100, null);
  }

  private static List<Integer> choose(Receipt... receipts) throws IOException {
    return Receipt.choose(List.of(receipts), "t").stream()
        .map(part -> part.state().length)
        .toList();
  }
}
