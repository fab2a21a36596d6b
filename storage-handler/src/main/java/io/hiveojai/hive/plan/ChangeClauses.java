package io.hiveojai.hive.plan;

import io.hiveojai.compat.DmlSyntax;
import io.hiveojai.compat.Hive4;
import io.hiveojai.compat.TableReference;
import io.hiveojai.hive.plan.SinkOperation.Kind;
import io.hiveojai.hive.table.DocumentProperties;
import io.hiveojai.hive.table.TableAddress;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.hive.table.WriteMode;
import io.hiveojai.mapping.table.Column;
import io.hiveojai.mapping.table.DefinitionException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.metadata.Table;

/** What an UPDATE, a DELETE or a MERGE means for a document table: the operation of each sink. */
public final class ChangeClauses {
  private final TableSpec table;
  private final List<SinkOperation> sinks = new ArrayList<>();
  private final boolean merge;

  /** The columns that the statement reads, if another program could change them meanwhile. */
  private final BitSet checked = new BitSet();

  private boolean readsUnnamed;
  private int planned;

  /** Refuses a statement that sets the id, or that Hive would rewrite as a different one. */
  ChangeClauses(TableSpec table, Configuration query) throws IOException, DefinitionException {
    this.table = table;
    DmlSyntax statement = new DmlSyntax(query);
    merge = statement.isMerge();
    // Hive splits an update into a delete and an insert, and plans all deleting sinks first. A
    // MERGE with both DELETE and UPDATE has two deleting sinks, and we cannot tell which is which.
    // So both delete, and the update's insert writes its document again.
    boolean deletes = statement.deletes();
    if (deletes) {
      sinks.add(SinkOperation.of(Kind.DELETE_BY_ID));
    }
    for (List<DmlSyntax.Assignment> assignments : statement.updates()) {
      sinks.add(SinkOperation.of(deletes ? Kind.DELETE_BY_ID : Kind.NONE));
      sinks.add(update(assignments));
    }
    if (table.address().open(query).hasOtherWriters()) {
      List<TableReference> references = referencesTo(table, statement.tables());
      // A MERGE's target is one reference. Without a second, its source is unrelated to it.
      statement.namesRead(references.size() == 1).stream()
          .mapToInt(table.columnNames()::indexOf)
          .filter(index -> index >= 0 && index != table.idIndex())
          .forEach(checked::set);
      readsUnnamed =
          references.stream()
              .anyMatch(reference -> reference.inView || !reference.name.equals(table.hiveName()));
      sinks.replaceAll(operation -> operation.checking(checked));
    }
    if (statement.inserts()) {
      // A row that matched nothing can still have the id of a document, which must not be lost.
      sinks.add(
          SinkOperation.of(
              table.writeMode() == WriteMode.MERGE ? WriteMode.MERGE : WriteMode.INSERT));
    }
    if (sinks.isEmpty()) {
      throw new IOException(
          "Cannot change table " + table.hiveName() + " by this kind of statement.");
    }
  }

  /** The references that lead to the target's documents, through whichever Hive table. */
  static List<TableReference> referencesTo(TableSpec target, List<TableReference> all)
      throws DefinitionException {
    TableAddress documents = target.address();
    List<TableReference> found = new ArrayList<>();
    for (TableReference reference : all) {
      Table named = reference.table;
      if (named != null && named.getProperty(DocumentProperties.TABLE_UUID.name()) != null) {
        TableAddress other = TableAddress.of(named.getTTable());
        if (other.uuid().equals(documents.uuid())
            || (other.store().equals(documents.store()) && other.path().equals(documents.path()))) {
          found.add(reference);
        }
      }
    }
    return found;
  }

  /**
   * The columns that Hive is to give a deleting sink: the id, and then the checked columns. A MERGE
   * selects all columns anyway, and would find the id ambiguous.
   */
  public List<FieldSchema> selectColumns(String operation) {
    List<FieldSchema> columns = new ArrayList<>();
    if (!operation.equals("MERGE")) {
      columns.add(schemaOf(table.idIndex()));
      checked.stream().forEach(index -> columns.add(schemaOf(index)));
    }
    return columns;
  }

  /** A MERGE groups by these to check that no row matches twice. Writers need no order. */
  public List<FieldSchema> sortColumns() {
    return new ArrayList<>(
        merge && !Hive4.isWritingSortBy()
            ? Collections.singleton(schemaOf(table.idIndex()))
            : Collections.emptySet());
  }

  /**
   * Returns the next sink's operation. It wraps round, because Hive plans all sinks again after
   * applying row filters or column masks.
   */
  SinkOperation nextSink() {
    return sinks.get(planned++ % sinks.size());
  }

  /**
   * Whether the statement also reads its target's documents through a view or another table, so
   * that its own text does not name all the fields. Always false unless other programs write them.
   */
  boolean readsUnnamedFields() {
    return readsUnnamed;
  }

  boolean isMerge() {
    return merge;
  }

  private FieldSchema schemaOf(int index) {
    Column column = table.mapping().columns().get(index);
    return new FieldSchema(column.name(), column.type().getTypeName(), null);
  }

  private SinkOperation update(List<DmlSyntax.Assignment> assignments) throws IOException {
    BitSet assigned = new BitSet();
    BitSet cleared = new BitSet();
    for (DmlSyntax.Assignment assignment : assignments) {
      String name = assignment.column;
      int column = table.columnNames().indexOf(name);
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
      if (assignment.isUntypedNull && !declared.shape().type().isScalar()) {
        throw new IOException(
            String.format(
                "Cannot set %s to a NULL without a type. Write CAST(NULL AS %s).",
                name, declared.type().getTypeName()));
      }
      assigned.set(column);
      cleared.set(column, assignment.isNull);
    }
    return new SinkOperation(Kind.UPDATE, assigned, cleared, new BitSet());
  }
}
