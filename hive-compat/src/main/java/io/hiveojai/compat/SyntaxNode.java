package io.hiveojai.compat;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.apache.hadoop.hive.ql.parse.ParseUtils;
import org.apache.hadoop.hive.ql.session.SessionState;

/** A node of the tree that Hive's own parser makes of a statement. */
final class SyntaxNode {
  private final ASTNode node;

  private SyntaxNode(ASTNode node) {
    this.node = node;
  }

  static SyntaxNode parse(String text, Configuration query) throws IOException {
    try {
      return new SyntaxNode(ParseUtils.parse(text, new Context(query)));
    } catch (ParseException e) {
      throw new IOException("Cannot read the statement's clauses: " + e.getMessage(), e);
    }
  }

  /**
   * The name of the node's token, such as TOK_DELETE, or empty for a word that the user wrote.
   * Names are compared because HiveParser numbers its tokens differently in each version.
   */
  String kind() {
    return node.getToken() != null && node.getToken().getTokenIndex() < 0 ? node.getText() : "";
  }

  /** The nodes of a kind, at any depth. */
  List<SyntaxNode> find(String kind) {
    List<SyntaxNode> found = new ArrayList<>();
    Deque<SyntaxNode> left = new ArrayDeque<>(Collections.singleton(this));
    for (SyntaxNode part; (part = left.poll()) != null; left.addAll(part.children())) {
      if (part.kind().equals(kind)) {
        found.add(part);
      }
    }
    return found;
  }

  /**
   * The names of the columns that are read at any depth, with all their qualifiers and members, in
   * lower case. Those that start with {@code otherAlias} and a dot are left out.
   */
  Set<String> namesInExpressions(String otherAlias) {
    Set<String> names = new HashSet<>();
    for (SyntaxNode reference : find("TOK_TABLE_OR_COL")) {
      SyntaxNode parent = new SyntaxNode((ASTNode) reference.node.getParent());
      boolean isAssigned =
          reference.node.getChildIndex() == 0
              && new SyntaxNode((ASTNode) parent.node.getParent())
                  .kind()
                  .equals("TOK_SET_COLUMNS_CLAUSE");
      if (isAssigned
          || (".".equals(parent.node.getText()) && reference.child(0).name().equals(otherAlias))) {
        continue;
      }
      names.add(reference.child(0).name());
      // The column of t.c or of db.t.c is the right side of a dot.
      for (ASTNode dot = (ASTNode) reference.node.getParent();
          ".".equals(dot.getText());
          dot = (ASTNode) dot.getParent()) {
        names.add(new SyntaxNode(dot).child(1).name());
      }
    }
    return names;
  }

  boolean has(String kind) {
    return !find(kind).isEmpty();
  }

  List<SyntaxNode> children() {
    return IntStream.range(0, node.getChildCount())
        .mapToObj(this::child)
        .collect(Collectors.toList());
  }

  SyntaxNode child(int index) {
    return new SyntaxNode((ASTNode) node.getChild(index));
  }

  /** An identifier's text, without backticks and in lower case. */
  String name() {
    return BaseSemanticAnalyzer.unescapeIdentifier(node.getText()).toLowerCase(Locale.ROOT);
  }

  /** The name by which the rest of the statement knows a TOK_TABREF or a TOK_SUBQUERY. */
  String alias() {
    for (SyntaxNode part : children()) {
      if (!part.kind().startsWith("TOK_")) {
        return part.name();
      }
    }
    String table = child(0).tableName();
    return table.substring(table.indexOf('.') + 1);
  }

  /** The name in a TOK_TABNAME, as {@code database.table}. */
  String tableName() {
    return children().size() == 1
        ? SessionState.get().getCurrentDatabase().toLowerCase(Locale.ROOT) + "." + child(0).name()
        : child(0).name() + "." + child(1).name();
  }

  @Override
  public String toString() {
    return node.toStringTree();
  }

  /**
   * Whether this is an OR that no parentheses enclose. The tree has no nodes for parentheses, but a
   * node in them starts at an earlier token than its first child.
   */
  boolean isBareOr() {
    return node.getChildCount() > 1
        && node.getText().equalsIgnoreCase("or")
        && node.getTokenStartIndex() == child(0).node.getTokenStartIndex();
  }
}
