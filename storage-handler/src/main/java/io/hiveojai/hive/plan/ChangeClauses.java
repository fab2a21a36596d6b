package io.hiveojai.hive.plan;

import io.hiveojai.compat.SyntaxNode;
import io.hiveojai.compat.TableReference;
import io.hiveojai.compat.TimeTravel;
import io.hiveojai.hive.table.TableAddress;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.hive.table.WriteMode;
import io.hiveojai.mapping.table.Column;
import io.hiveojai.mapping.table.DefinitionException;
import io.hiveojai.mapping.table.TableMapping;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * The clauses of an UPDATE, a DELETE or a MERGE. Hive rewrites the statement as plain inserts and
 * tells their sinks nothing of it, so this reads the statement's text.
 */
public final class ChangeClauses {
  private final List<SinkOperation> sinks = new ArrayList<>();
  private final boolean merge;
  private final BitSet checked = new BitSet();
  private boolean readsUnnamed;
  private int planned;

  /** Refuses a statement that sets the id, or that Hive would rewrite as a different one. */
  public ChangeClauses(TableSpec table, Configuration query) throws IOException, DefinitionException {
    SyntaxNode statement = SyntaxNode.ofStatement(query);
    merge = statement.has("TOK_MERGE");
    TimeTravel.requireReadable(statement);
    for (SyntaxNode clauses : statement.find("TOK_MERGE")) {
      requireParentheses(clauses);
      // Else an id that is a constant makes Hive's cardinality check one too, which always fails.
      query.setBoolean("hive.optimize.constant.propagation", false);
    }
    boolean deletes = statement.has("TOK_DELETE_FROM") || statement.has("TOK_DELETE");
    // Hive plans the sinks of deletes first. Where there are two, deleting an updated id does no
    // harm.
    if (deletes) {
      sinks.add(SinkOperation.of(SinkOperation.Kind.DELETE_BY_ID));
    }
    for (SyntaxNode assignments : statement.find("TOK_SET_COLUMNS_CLAUSE")) {
      sinks.add(SinkOperation.of(deletes ? SinkOperation.Kind.DELETE_BY_ID : SinkOperation.Kind.NONE));
      sinks.add(update(table, assignments));
    }
    if (new TableAddress(table.properties()).open(query).hasOtherWriters()) {
      List<TableReference> references = TableReference.toDocumentsOf(table, statement, query);
      noteNamedColumns(table, statement, references.size());
      readsUnnamed =
          references.stream()
              .anyMatch(reference -> reference.inView || !reference.name.equals(table.hiveName()));
      sinks.replaceAll(effect -> effect.checking(checked));
    }
    if (statement.has("TOK_NOT_MATCHED")) {
      // A row that matched nothing can still have the id of a document, which must not be lost.
      sinks.add(
          SinkOperation.of(table.writeMode() == WriteMode.MERGE ? WriteMode.MERGE : WriteMode.INSERT));
    }
    if (sinks.isEmpty()) {
      throw new IOException(
          "Cannot change table " + table.hiveName() + " by this kind of statement.");
    }
  }

  /** Hive plans all sinks once more after it has applied row filters or masks. */
  public SinkOperation nextSink() {
    return sinks.get(planned++ % sinks.size());
  }

  /**
   * Whether the statement also reads its target's documents through a view or another table, so
   * that its own words do not name all the fields. Only noted where other programs write them.
   */
  public boolean readsUnnamedFields() {
    return readsUnnamed;
  }

  public boolean isMerge() {
    return merge;
  }

  /** The id, and then the columns whose old values a deleting sink must get. */
  public List<Column> keyAndChecked(TableSpec table) {
    List<Column> columns = new ArrayList<>(Collections.singleton(table.idColumn()));
    checked.stream().forEach(index -> columns.add(table.mapping().columns().get(index)));
    return columns;
  }

  /**
   * A column counts as read wherever the statement has its name, though that may be another table's
   * column. What WHEN NOT MATCHED names is left out, as that clause sees no document.
   */
  private void noteNamedColumns(TableSpec table, SyntaxNode statement, int references) {
    List<String> columns = TableMapping.columnNames(table.properties());
    List<SyntaxNode> clauses = Collections.singletonList(statement);
    String otherAlias = "";
    if (merge) {
      clauses = new ArrayList<>(statement.find("TOK_MERGE").get(0).children());
      // The target is itself a reference. Without a second, the source holds none of its values.
      if (references == 1) {
        otherAlias = clauses.remove(1).alias();
      }
    }
    for (SyntaxNode clause : clauses) {
      if (!clause.kind().equals("TOK_NOT_MATCHED")) {
        clause.namesInExpressions(otherAlias).stream()
            .mapToInt(columns::indexOf)
            .filter(index -> index >= 0 && index != table.idIndex())
            .forEach(checked::set);
      }
    }
  }

  /** Hive joins the conditions of ON and of a WHEN with AND, as text. */
  private static void requireParentheses(SyntaxNode merge) throws IOException {
    List<SyntaxNode> conditions = new ArrayList<>();
    for (SyntaxNode clause : merge.children()) {
      if (clause.kind().endsWith("_MATCHED") && clause.children().size() > 1) {
        conditions.add(clause.child(1));
        conditions.add(merge.child(2));
      }
    }
    if (conditions.stream().anyMatch(SyntaxNode::isBareOr)) {
      throw new IOException(
          "Cannot run a MERGE with a condition of the form a OR b, as Hive would apply it to other"
              + " rows. Write it as (a OR b).");
    }
  }

  private static SinkOperation update(TableSpec table, SyntaxNode assignments) throws IOException {
    List<String> columns = TableMapping.columnNames(table.properties());
    BitSet assigned = new BitSet();
    BitSet cleared = new BitSet();
    for (SyntaxNode assignment : assignments.children()) {
      String name = assignment.child(0).child(0).name();
      int column = columns.indexOf(name);
      if (column == table.idIndex()) {
        throw new IOException(
            String.format(
                "Cannot change the id column %s of table %s. Insert the document under its new id,"
                    + " and delete the old one.",
                name, table.hiveName()));
      }
      if (column < 0) {
        throw new IOException(
            "Cannot set " + name + ": table " + table.hiveName() + " has no such column.");
      }
      if (assigned.get(column)) {
        throw new IOException("Cannot set " + name + " twice in one statement.");
      }
      Column declared = table.mapping().columns().get(column);
      if (assignment.child(1).kind().equals("TOK_NULL") && !declared.shape().type().isScalar()) {
        throw new IOException(
            String.format(
                "Cannot set %s to a NULL without a type. Write CAST(NULL AS %s).",
                name, declared.type().getTypeName()));
      }
      assigned.set(column);
      cleared.set(column, isNull(assignment.child(1)));
    }
    return new SinkOperation(SinkOperation.Kind.UPDATE, assigned, cleared);
  }

  private static boolean isNull(SyntaxNode expression) {
    boolean cast =
        expression.kind().equals("TOK_FUNCTION")
            && expression.children().size() == 2
            && expression.child(0).kind().startsWith("TOK_");
    return (cast ? expression.child(1) : expression).kind().equals("TOK_NULL");
  }
}
