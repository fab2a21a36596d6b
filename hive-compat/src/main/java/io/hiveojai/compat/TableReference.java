package io.hiveojai.compat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.jspecify.annotations.Nullable;

/**
 * A place where a statement, or a view that it uses, names a table to read. Hive does not tell a
 * handler what else a statement reads.
 */
public final class TableReference {
  final SyntaxNode syntax;
  public final String name;
  public final boolean inView;

  /** Null for a name that a WITH clause defines. */
  public final @Nullable Table table;

  private TableReference(SyntaxNode syntax, boolean inView) throws HiveException {
    this.syntax = syntax;
    this.inView = inView;
    name = syntax.child(0).tableName();
    table = Hive.get().getTable(name, false);
  }

  public static List<TableReference> inStatement(Configuration query) throws IOException {
    return allIn(StatementText.parse(query), query);
  }

  static List<TableReference> allIn(SyntaxNode part, Configuration query) throws IOException {
    List<TableReference> found = new ArrayList<>();
    try {
      for (SyntaxNode reference : part.find("TOK_TABREF")) {
        found.add(new TableReference(reference, false));
      }
      Set<String> expanded = new HashSet<>();
      for (int i = 0; i < found.size(); i++) {
        Table named = found.get(i).table;
        if (named != null && named.isView() && expanded.add(found.get(i).name)) {
          for (SyntaxNode inner :
              SyntaxNode.parse(named.getViewExpandedText(), query).find("TOK_TABREF")) {
            found.add(new TableReference(inner, true));
          }
        }
      }
    } catch (HiveException e) {
      throw new IOException("Cannot look up the statement's tables: " + e.getMessage(), e);
    }
    return found;
  }
}
