package io.hiveojai.cli.message;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import java.io.IOException;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.junit.jupiter.api.Test;

final class ErrorMessageTest {
  private static final String REFUSAL =
      "Cannot read t.qty of document \"o]1\": 300 does not fit. Widen it (to INT)";
  private static final String RETURN_CODE =
      "FAILED: Execution Error, return code 2 from org.apache.hadoop.hive.ql.exec.tez.TezTask";

  @Test
  void outermostRefusalWinsOverDeeperCauses() {
    Exception refusal = new SerDeException(REFUSAL, new IOException("Cannot open a block"));

    assertThat(ErrorMessage.of(new RuntimeException(new HiveException(refusal))))
        .isEqualTo(REFUSAL);
    assertThat(ErrorMessage.of(fromTez(inRow("{}", refusal)))).isEqualTo(REFUSAL);
  }

  @Test
  void unwrapsThriftExceptions() {
    Exception flattened = new MetaException(SerDeException.class.getName() + " " + REFUSAL);

    assertThat(ErrorMessage.of(new HiveException(new MetaException(REFUSAL)))).isEqualTo(REFUSAL);
    assertThat(ErrorMessage.of(new MetaException(flattened.toString()))).isEqualTo(REFUSAL);
    assertThat(
            ErrorMessage.of(new HiveException(new AlreadyExistsException("Table t exists (here)"))))
        .isEqualTo("Table t exists (here)");
  }

  @Test
  void findsCauseAtTheHeadOfTezDiagnostics() {
    assertThat(ErrorMessage.of(fromTez(new IOException(REFUSAL)))).isEqualTo(REFUSAL);
    assertThat(ErrorMessage.of(fromTez(new IOException("disk full")))).isEqualTo("disk full");
  }

  @Test
  void rowDataIsNotTakenForTheCause() {
    Exception failure = inRow("{\"log\":\"IOException: Cannot be\"}", new IOException("disk full"));

    assertThat(ErrorMessage.of(fromTez(failure))).isEqualTo("disk full");
    assertThat(ErrorMessage.of(inRow("{\"a\":1}", null)))
        .isEqualTo("Hive Runtime Error while processing row");
  }

  @Test
  void keepsTheClassNameThatATerseMessageNeeds() {
    assertThat(ErrorMessage.of(new RuntimeException(new ClassNotFoundException("a.B"))))
        .isEqualTo("ClassNotFoundException: a.B");
    assertThat(ErrorMessage.of(fromTez(new HiveException(new NullPointerException()))))
        .isEqualTo("NullPointerException");
  }

  @Test
  void compilerMessageWinsBecauseItHasThePosition() {
    Exception compiler = new SemanticException("Line 1:14 No table 't'", new HiveException("t"));

    assertThat(
            ErrorMessage.of(new CommandProcessorException("FAILED: SemanticException", compiler)))
        .isEqualTo("Line 1:14 No table 't'");
  }

  @Test
  void messageBecomesOneLine() {
    assertThat(ErrorMessage.of(new IOException("bad token\r\n at line 3\n")))
        .isEqualTo("bad token at line 3");
  }

  @Test
  void recognisesAFailureThatSaysNothing() {
    assertThat(ErrorMessage.isOnlyLogged(new CommandProcessorException(RETURN_CODE))).isTrue();
    assertThat(ErrorMessage.isOnlyLogged(fromTez(new IOException("disk full")))).isFalse();
  }

  private static Exception inRow(String row, Exception cause) {
    return new HiveException("Hive Runtime Error while processing row " + row, cause);
  }

  private static Exception fromTez(Exception inTask) {
    String diagnostics =
        "Vertex failed, vertexName=Map 1, vertexId=vertex_1_0001_1_00, diagnostics=[Task failed,"
            + " taskId=task_1, diagnostics=[TaskAttempt 0 failed, info=[Error: Error while running"
            + " task ( failure ) : attempt_1:"
            + Throwables.getStackTraceAsString(inTask)
            + "]], Vertex did not succeed due to OWN_TASK_FAILURE]DAG did not succeed";
    return new CommandProcessorException(
        RETURN_CODE + ". " + diagnostics, new HiveException(diagnostics));
  }
}
