package io.hiveojai.hive.pushdown;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.TableProperties;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPAnd;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPOr;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.junit.jupiter.api.Test;

class ExprNodeTranslatorTest {
  @Test
  void onlyWhatAStoreComparesAsHiveDoesIsPushedDown() throws DefinitionException {
    assertThat(isPushed(equal("n", TypeInfoFactory.intTypeInfo, 1))).isTrue();
    assertThat(isPushed(equal("d", TypeInfoFactory.doubleTypeInfo, 1d))).isTrue();
    assertThat(isPushed(equal("d", TypeInfoFactory.doubleTypeInfo, 0d))).isFalse();
    assertThat(isPushed(equal("f", TypeInfoFactory.floatTypeInfo, 1f))).isFalse();
  }

  @Test
  void anUnknownPartSpoilsAnOrButNotAnAnd() throws DefinitionException {
    List<ExprNodeDesc> parts =
        List.of(
            equal("n", TypeInfoFactory.intTypeInfo, 1),
            equal("f", TypeInfoFactory.floatTypeInfo, 1f));

    assertThat(
            isPushed(
                new ExprNodeGenericFuncDesc(
                    TypeInfoFactory.booleanTypeInfo, new GenericUDFOPAnd(), parts)))
        .isTrue();
    assertThat(
            isPushed(
                new ExprNodeGenericFuncDesc(
                    TypeInfoFactory.booleanTypeInfo, new GenericUDFOPOr(), parts)))
        .isFalse();
  }

  private static boolean isPushed(ExprNodeDesc condition) throws DefinitionException {
    return !new ExprNodeTranslator(table()).of(condition).isAlways();
  }

  private static ExprNodeDesc equal(String column, TypeInfo type, Object constant) {
    return new ExprNodeGenericFuncDesc(
        TypeInfoFactory.booleanTypeInfo,
        new GenericUDFOPEqual(),
        List.of(
            new ExprNodeColumnDesc(type, column, "t", false),
            new ExprNodeConstantDesc(type, constant)));
  }

  private static TableSpec table() throws DefinitionException {
    return TableSpec.of(
        new TableProperties(
            Map.of(
                "columns",
                "id,n,f,d",
                "columns.types",
                "string:int:float:double",
                "ojai.table.name",
                "/t",
                "ojai.column.id",
                "id")));
  }
}
