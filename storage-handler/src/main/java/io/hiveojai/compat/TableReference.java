package io.hiveojai.compat;

import io.hiveojai.hive.table.DocumentProperties;
import io.hiveojai.hive.table.TableAddress;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.mapping.table.DefinitionException;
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

/** A place where a statement, or a view that it uses, names a table to read. */
public final class TableReference {
  final SyntaxNode syntax;
  public final String name;
  public final boolean inView;

  /** Null for a name from WITH. */
  private final @Nullable Table table;

  private TableReference(SyntaxNode syntax, boolean inView) throws HiveException {
    this.syntax = syntax;
    this.inView = inView;
    name = syntax.child(0).tableName();
    table = Hive.get().getTable(name, false);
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
          for (SyntaxNode inner : SyntaxNode.parse(named.getViewExpandedText(), query).find("TOK_TABREF")) {
            found.add(new TableReference(inner, true));
          }
        }
      }
    } catch (HiveException e) {
      throw new IOException("Cannot look up the statement's tables: " + e.getMessage(), e);
    }
    return found;
  }

  /** Whether the INSERT that is being compiled reads the documents of the table. */
  public static boolean selectsFrom(TableSpec table, Configuration query)
      throws IOException, DefinitionException {
    return !toDocumentsOf(table, SyntaxNode.ofStatement(query), query).isEmpty();
  }

  /** Those of {@link #allIn} that show the table's documents, under whatever name. */
  public static List<TableReference> toDocumentsOf(TableSpec target, SyntaxNode part, Configuration query)
      throws IOException, DefinitionException {
    TableAddress documents = new TableAddress(target.properties());
    List<TableReference> found = new ArrayList<>();
    for (TableReference reference : allIn(part, query)) {
      Table named = reference.table;
      if (named != null && named.getProperty(DocumentProperties.TABLE_UUID.name()) != null) {
        TableAddress other = new TableAddress(DocumentProperties.of(named.getTTable()));
        if (other.uuid().equals(documents.uuid())
            || (other.store().equals(documents.store()) && other.path().equals(documents.path()))) {
          found.add(reference);
        }
      }
    }
    return found;
  }
}
