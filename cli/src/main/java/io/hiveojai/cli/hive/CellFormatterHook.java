package io.hiveojai.cli.hive;

import java.util.List;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.parse.AbstractSemanticAnalyzerHook;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.apache.hadoop.hive.serde2.SerDeUtils;

/** Selects {@link CellFormatter} for each statement, as Hive's compiler overwrites that setting. */
public final class CellFormatterHook extends AbstractSemanticAnalyzerHook {
  @Override
  public void postAnalyze(HiveSemanticAnalyzerHookContext context, List<Task<?>> rootTasks) {
    context.getConf().set(SerDeUtils.LIST_SINK_OUTPUT_FORMATTER, CellFormatter.class.getName());
  }
}
