package io.hiveojai.compat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;

/**
 * The clauses of an UPDATE, a DELETE or a MERGE. Hive 4's RewriteSemanticAnalyzer turns these into
 * plain inserts and tells their sinks nothing of the original, so this parses the statement again.
 */
public final class DmlSyntax {
  private final SyntaxNode statement;
  private final Configuration query;

  /** Refuses a MERGE that Hive would rewrite into a statement with another meaning. */
  public DmlSyntax(Configuration query) throws IOException {
    this.query = query;
    statement = StatementText.parse(query);
    TimeTravel.requireReadable(statement);
    for (SyntaxNode merge : statement.find("TOK_MERGE")) {
      requireParentheses(merge);
      OptimizerSettings.adaptToMerge(query);
    }
  }

  public boolean isMerge() {
    return statement.has("TOK_MERGE");
  }

  public boolean deletes() {
    return statement.has("TOK_DELETE_FROM") || statement.has("TOK_DELETE");
  }

  public boolean inserts() {
    return statement.has("TOK_NOT_MATCHED");
  }

  /** The assignments of each SET clause. */
  public List<List<Assignment>> updates() {
    return statement.find("TOK_SET_COLUMNS_CLAUSE").stream()
        .map(set -> set.children().stream().map(Assignment::new).collect(Collectors.toList()))
        .collect(Collectors.toList());
  }

  public List<TableReference> tables() throws IOException {
    return TableReference.allIn(statement, query);
  }

  /**
   * The names that may be columns which the statement reads from its target. Some may belong to
   * other tables. What WHEN NOT MATCHED names is left out, as that clause sees no row of the
   * target.
   *
   * @param unrelatedSource whether the source of a MERGE is known to hold no value of the target
   */
  public Set<String> namesRead(boolean unrelatedSource) {
    if (!isMerge()) {
      return statement.namesInExpressions("");
    }
    List<SyntaxNode> clauses = new ArrayList<>(statement.find("TOK_MERGE").get(0).children());
    String sourceAlias = unrelatedSource ? clauses.remove(1).alias() : "";
    return clauses.stream()
        .filter(clause -> !clause.kind().equals("TOK_NOT_MATCHED"))
        .flatMap(clause -> clause.namesInExpressions(sourceAlias).stream())
        .collect(Collectors.toSet());
  }

  /** MergeRewriter joins the texts of the ON and the WHEN conditions with a bare AND. */
  private static void requireParentheses(SyntaxNode merge) throws IOException {
    for (SyntaxNode clause : merge.children()) {
      if (clause.kind().endsWith("_MATCHED")
          && clause.children().size() > 1
          && (clause.child(1).isBareOr() || merge.child(2).isBareOr())) {
        throw new IOException(
            "Cannot run a MERGE with a condition of the form a OR b, as Hive would apply it to"
                + " other rows. Write it as (a OR b).");
      }
    }
  }

  /** One {@code column = value} of a SET clause. */
  public static final class Assignment {
    public final String column;

    /** Whether the value is the word NULL alone. */
    public final boolean isUntypedNull;

    /** Whether the value is the word NULL, with or without a CAST. */
    public final boolean isNull;

    private Assignment(SyntaxNode assignment) {
      column = assignment.child(0).child(0).name();
      SyntaxNode value = assignment.child(1);
      boolean cast =
          value.kind().equals("TOK_FUNCTION")
              && value.children().size() == 2
              && value.child(0).kind().startsWith("TOK_");
      isUntypedNull = value.kind().equals("TOK_NULL");
      isNull = (cast ? value.child(1) : value).kind().equals("TOK_NULL");
    }
  }
}
