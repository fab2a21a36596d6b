package io.hiveojai.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;

class UsedColumnsTest {
  private static final List<String> COLUMNS = List.of("id", "ship");

  private final JobConf job = new JobConf(false);

  @Test
  void aMemberIsAPathInLowerCase() {
    ExprNodeDesc ship = new ExprNodeColumnDesc(TypeInfoFactory.unknownTypeInfo, "Ship", "t", false);

    assertThat(
            UsedColumns.pathOf(
                new ExprNodeFieldDesc(TypeInfoFactory.intTypeInfo, ship, "Zone", false)))
        .contains(List.of("ship", "zone"));
    assertThat(UsedColumns.pathOf(new ExprNodeConstantDesc(1))).isEmpty();
  }

  @Test
  void hivesOwnListIsNotTrusted() {
    job.set(ColumnProjectionUtils.READ_NESTED_COLUMN_PATH_CONF_STR, "ship.zone");

    assertThat(UsedColumns.of("d.t", COLUMNS, job)).containsExactly(List.of("id"), List.of("ship"));
  }

  @Test
  void ourListNarrowsTheColumnsThatItNames() {
    job.set(ColumnProjectionUtils.READ_NESTED_COLUMN_PATH_CONF_STR, "hive-ojai,ship.zone,other.a");

    assertThat(UsedColumns.of("d.t", COLUMNS, job))
        .containsExactlyInAnyOrder(List.of("id"), List.of("ship", "zone"));
  }
}
