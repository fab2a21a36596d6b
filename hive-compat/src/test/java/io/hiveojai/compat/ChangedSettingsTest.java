package io.hiveojai.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;

class ChangedSettingsTest {
  private final JobConf job = new JobConf(false);

  @Test
  void theHiveOfTheBuildIsRecognisedAsHive4() {
    assertThat(List.of(HiveVersion.ASKS_FOR_STATISTICS, HiveVersion.READS_AS_OF))
        .containsOnly(true);
    assertThat(HiveVersion.IS_HIVE_3).isFalse();
    assertThat(HiveVersion.lacksCommitHook(job)).isFalse();
  }

  @Test
  void aMergeAndASinkTurnOffWhatHiveGetsWrong() throws IOException {
    Configuration query = QueryFixture.of("MERGE INTO d.t USING d.s ON a WHEN MATCHED THEN DELETE");

    assertThat(new DmlSyntax(query).isMerge()).isTrue();
    OptimizerSettings.adaptToSink(query);

    assertThat(query.get("hive.optimize.constant.propagation")).isEqualTo("false");
    assertThat(query.get("hive.stats.column.autogather")).isEqualTo("false");
  }

  @Test
  void aTaskChangesNoOptimizerSetting() throws HiveException {
    OptimizerSettings.adaptToTable("d.t", job, (limit, query) -> true);

    assertThat(job).isEmpty();
  }

  @Test
  void speculationIsTurnedOffOnMapReduce() {
    assertThat(JobSettings.maySpeculate(job)).isTrue();

    JobSettings.avoidSpeculation(job);

    assertThat(JobSettings.maySpeculate(job)).isFalse();
    assertThat(job.getSpeculativeExecution()).isFalse();
  }

  @Test
  void speculationIsOnlyRecordedOnTez() {
    job.set("hive.execution.engine", "tez");
    job.setBoolean("tez.am.speculation.enabled", true);

    JobSettings.avoidSpeculation(job);

    assertThat(JobSettings.maySpeculate(job)).isTrue();
  }

  @Test
  void aJarIsShippedOnceAndNotIfHiveShipsIt() {
    job.set("hive.aux.jars.path", "file:///aux/b.jar");

    List.of("/lib/a.jar", "/lib/a.jar", "/lib/b.jar").forEach(jar -> JobSettings.shipJar(jar, job));

    assertThat(job.get("tmpjars")).isEqualTo("file:/lib/a.jar");
  }

  @Test
  void withoutAPlanTheJobNamesTheVersionToRead() throws IOException {
    assertThat(clause()).isEmpty();
    job.set(TableScanDesc.AS_OF_TIMESTAMP, "1000");
    assertThat(clause()).contains("time 1000");
    job.set(TableScanDesc.AS_OF_VERSION, "7");
    assertThat(clause()).contains("version 7");
  }

  private Optional<String> clause() throws IOException {
    return TimeTravel.clauseOf(
        "d.t", job, millis -> "time " + millis, number -> "version " + number);
  }
}
