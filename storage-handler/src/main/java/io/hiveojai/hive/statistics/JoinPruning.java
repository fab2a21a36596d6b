package io.hiveojai.hive.statistics;

import io.hiveojai.compat.CurrentQuery;
import io.hiveojai.compat.HiveErrors;
import io.hiveojai.compat.JoinFilter;
import io.hiveojai.compat.OptimizerSettings;
import io.hiveojai.compat.RowEstimate;
import io.hiveojai.hive.plan.StatementState;
import io.hiveojai.hive.table.DocumentProperties;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.TableProperties;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/**
 * Decides whether the scan of a joined table is to wait for the other side, and then read only the
 * ids that it has. Those ids all pass through the memory of Tez's application master.
 */
public final class JoinPruning {
  /** The application master needs a few hundred bytes for each id. */
  private static final long MOST_IDS = 300_000;

  /** What a task sends for an id of up to 42 bytes, which is enough for a UUID. */
  private static final long SENT_BYTES_PER_ID = 48;

  /** A condition is taken to keep one row in this many. */
  private static final long ROWS_PER_MATCH = 10;

  /** An id costs about as much as this many rows that pass through a shuffle. */
  private static final long SHUFFLED_ROWS_PER_ID = 3;

  /** An id costs about as much as this many rows that a map join drops. */
  private static final long PROBED_ROWS_PER_ID = 50;

  /** Reducers must cope with all rows if the ids turn out too many, so they shrink only so far. */
  private static final long MOST_REDUCTION = 16;

  private JoinPruning() {}

  /** Prepares the plan and returns true if the scan is to be pruned by this condition of a join. */
  public static boolean plan(Table table, ExprNodeDesc condition)
      throws IOException, DefinitionException, HiveException {
    Configuration query = CurrentQuery.settings();
    TableSpec spec = specOf(table);
    Optional<JoinFilter> found = JoinFilter.on(spec.idColumn().name(), condition);
    if (!found.isPresent()) {
      return false;
    }
    JoinFilter filter = found.get();
    RowEstimate other = RowEstimate.of(filter.otherSide(), scan -> documentsIn(scan, query));
    long ids = Math.max(1, other.isFiltered ? other.rows / ROWS_PER_MATCH : other.rows);
    if (ids > MOST_IDS) {
      return false;
    }
    boolean merges = StatementState.mergesInto(spec.hiveName(), query);
    if (other.omitsPartitions) {
      // Hive later drops the pruning if it finds the partitions too large. Its limits stay, and
      // its count can be trusted only where it need not guess what a condition keeps.
      return merges && !other.isFiltered && filter.prepare();
    }
    long rowsPerId = TableSize.rowsOf(spec, filter.scan(), query) / ids;
    boolean isShuffled =
        filter.keepsOtherSide()
            || !OptimizerSettings.mayBroadcast(ids * TableSize.GUESSED_WIDTH, query);
    if (rowsPerId < (isShuffled || merges ? SHUFFLED_ROWS_PER_ID : PROBED_ROWS_PER_ID)
        || !filter.prepare()) {
      return false;
    }
    // If only a condition makes the ids few, Hive's own limit for each task must stay.
    OptimizerSettings.adaptToPruning(
        other.rows <= MOST_IDS ? other.rows * SENT_BYTES_PER_ID : 0, query);
    if (merges) {
      OptimizerSettings.adaptToPrunedMerge(Math.min(rowsPerId, MOST_REDUCTION), query);
    }
    return true;
  }

  /** Empty unless the scan is of a document table. */
  private static OptionalLong documentsIn(TableScanOperator scan, Configuration query) {
    Table table = scan.getConf().getTableMetadata();
    return table.getProperty(DocumentProperties.TABLE_UUID.name()) == null
        ? OptionalLong.empty()
        : OptionalLong.of(
            HiveErrors.callUnchecked(() -> TableSize.rowsOf(specOf(table), scan, query)));
  }

  private static TableSpec specOf(Table table) throws DefinitionException {
    return TableSpec.of(TableProperties.of(table.getMetadata()));
  }
}
