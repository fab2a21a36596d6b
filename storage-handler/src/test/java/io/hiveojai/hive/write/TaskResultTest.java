package io.hiveojai.hive.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.store.write.StagedPart;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class TaskResultTest {
  @Test
  void eachTaskCountsOnceAndInAFixedOrder() throws IOException {
    assertThat(choose(done("b", 0, 5, 1), done("a", 0, 5, 2), done("b", 1, 5, 3)))
        .containsExactly(2, 3);
  }

  @Test
  void aTwinThatStoppedHalfWayLosesToTheAttemptThatFinished() throws IOException {
    assertThat(choose(twin(0, 9, 1), twin(1, 4, 2), twin(2, 100, null), twin(3, 0, null)))
        .containsExactly(1);
  }

  @Test
  void withoutTwinsTheLastAttemptCountsHoweverFewItsRows() throws IOException {
    assertThat(choose(done("a", 0, 9, 1), done("a", 1, 4, 2))).containsExactly(2);
    assertThat(choose(done("a", 0, 9, 1), new TaskResult(new TaskAttempt("a", 1, false), 0, null)))
        .isEmpty();
    assertThatThrownBy(() -> choose(done("a", 0, 9, 1), aborted("a", 1)))
        .hasMessageContaining("Hive aborted a task");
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

  private static TaskResult done(String task, int attempt, long rows, int part) {
    return new TaskResult(
        new TaskAttempt(task, attempt, false), rows, new StagedPart(new byte[part]));
  }

  private static TaskResult twin(int attempt, long rows, @Nullable Integer part) {
    return new TaskResult(
        new TaskAttempt("a", attempt, true),
        rows,
        part == null ? null : new StagedPart(new byte[part]));
  }

  private static TaskResult aborted(String task, int attempt) {
    return new TaskResult(new TaskAttempt(task, attempt, false), 100, null);
  }

  private static List<Integer> choose(TaskResult... results) throws IOException {
    return TaskResult.choose(List.of(results), "t").stream()
        .map(part -> part.state().length)
        .toList();
  }
}
