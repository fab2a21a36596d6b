package io.hiveojai.compat;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** Keeps Hive 4 from mixing up the versions that FOR SYSTEM_TIME and FOR SYSTEM_VERSION name. */
public final class TimeTravel {
  private TimeTravel() {}

  /** Refuses a statement in which Hive would lose such a clause, or apply it to another scan. */
  public static void prepare(Configuration query) throws IOException {
    OptimizerSettings.adaptToTimeTravel(query);
    SyntaxNode statement = StatementText.parse(query);
    requireReadable(statement);
    requireDistinctAliases(statement, query);
  }

  /**
   * The time or the version that a job's scan of the table names. HiveInputFormat copies the clause
   * into the job's settings, where it may be left over from another table. So the plan decides if
   * there is one.
   */
  public static <T> Optional<T> clauseOf(
      String table, JobConf job, LongFunction<T> ofMillis, Function<String, T> ofVersion)
      throws IOException {
    if (!HiveVersion.READS_AS_OF) {
      return Optional.empty();
    }
    Set<List<@Nullable String>> clauses = new HashSet<>();
    ScanPlan.scansOf(table, job).forEach(scan -> clauses.add(Hive4.asOfClauses(scan.getConf())));
    if (clauses.size() > 1) {
      throw new IOException(
          "Cannot read two versions of table "
              + table
              + " in one MapReduce job. Use Tez, or a second table with 'ojai.as.of'.");
    }
    String millis = job.get(TableScanDesc.AS_OF_TIMESTAMP);
    List<@Nullable String> clause =
        clauses.isEmpty()
            ? Arrays.asList(job.get(TableScanDesc.AS_OF_VERSION), millis)
            : clauses.iterator().next();
    String version = clause.get(0);
    if (version != null) {
      return Optional.of(ofVersion.apply(version));
    }
    return clause.get(1) == null
        ? Optional.empty()
        : Optional.of(ofMillis.apply(Long.parseLong(millis)));
  }

  static void requireReadable(SyntaxNode statement) throws IOException {
    for (SyntaxNode merge : statement.find("TOK_MERGE")) {
      // MergeSemanticAnalyzer drops this clause of the source when it rewrites the statement.
      if (merge.child(1).children().stream()
          .anyMatch(part -> part.kind().startsWith("TOK_AS_OF"))) {
        throw new IOException(
            "Cannot merge from an earlier version directly. Write USING (SELECT * FROM t FOR"
                + " SYSTEM_VERSION AS OF 1 earlier) s.");
      }
    }
  }

  /** The cost-based optimizer tells scans (HiveTableScan) apart by table and alias alone. */
  private static void requireDistinctAliases(SyntaxNode statement, Configuration query)
      throws IOException {
    Map<List<String>, String> versions = new HashMap<>();
    for (String kind : Arrays.asList("TOK_UPDATE_TABLE", "TOK_DELETE_FROM", "TOK_MERGE")) {
      for (SyntaxNode change : statement.find(kind)) {
        // Hive scans the target under its own name, whatever alias it has.
        String target = change.child(0).find("TOK_TABNAME").get(0).tableName();
        versions.put(Arrays.asList(target, target.substring(target.indexOf('.') + 1)), "");
      }
    }
    for (TableReference reference : TableReference.allIn(statement, query)) {
      String table = reference.name;
      String alias = reference.syntax.alias();
      String version = "";
      for (SyntaxNode part : reference.syntax.children()) {
        version = part.kind().startsWith("TOK_AS_OF") ? part.toString() : version;
      }
      String other = versions.put(Arrays.asList(table, alias), version);
      if (other != null && !other.equals(version)) {
        throw new IOException(
            String.format(
                "Cannot read two versions of table %s under the one name %s. Give each an alias of"
                    + " its own, after the AS OF clause, also inside views.",
                table, alias));
      }
    }
  }
}
