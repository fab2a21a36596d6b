package io.hiveojai.compat;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Keeps Hive's optimizers from taking two versions of a table for the same one. */
public final class TimeTravel {
  private TimeTravel() {}

  /**
   * For a statement with FOR SYSTEM_TIME or FOR SYSTEM_VERSION. Hive's hook allows no checked
   * exception.
   */
  public static void prepare() {
    try {
      Configuration query = Hive.get().getConf();
      query.setBoolean("hive.optimize.shared.work", false);
      SyntaxNode statement = SyntaxNode.ofStatement(query);
      requireReadable(statement);
      requireDistinctAliases(statement, query);
    } catch (HiveException | IOException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  public static void requireReadable(SyntaxNode statement) throws IOException {
    for (SyntaxNode merge : statement.find("TOK_MERGE")) {
      // Hive drops the clause when it rewrites the statement.
      if (merge.child(1).children().stream()
          .anyMatch(part -> part.kind().startsWith("TOK_AS_OF"))) {
        throw new IOException(
            "Cannot merge from an earlier version directly. Write USING (SELECT * FROM t FOR"
                + " SYSTEM_VERSION AS OF 1 earlier) s.");
      }
    }
  }

  /** The cost-based optimizer tells scans apart by table and alias alone. */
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
