package io.hiveojai.cli.script;

import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a text at the semicolons outside quotes and comments. SET and ADD would take a comment as an
 * argument, so it is replaced by blanks, which keeps the positions in Hive's errors right.
 */
final class ScriptSplitter {
  private final String text;
  private final List<ScriptStatement> statements = new ArrayList<>();
  private final StringBuilder sql = new StringBuilder();
  private int position;
  private int line = 1;
  private int firstLine;

  ScriptSplitter(String text) {
    this.text = text;
  }

  SqlScript split(String name) {
    while (position < text.length()) {
      char next = text.charAt(position);
      if (next == ';') {
        position++;
        endStatement();
      } else if (next == '\'' || next == '"' || next == '`') {
        keepUntil(endOfQuoted(next));
      } else if (text.startsWith("--", position)) {
        int newline = text.indexOf('\n', position);
        blankUntil(newline < 0 ? text.length() : newline);
      } else if (text.startsWith("/*", position) && !takesGlobs()) {
        blockComment();
      } else if (sql.isEmpty() && Character.isWhitespace(next)) {
        blankUntil(position + 1);
      } else {
        keepUntil(position + 1);
      }
    }
    boolean terminated = sql.isEmpty();
    endStatement();
    return new SqlScript(name, List.copyOf(statements), terminated);
  }

  private int endOfQuoted(char quote) {
    int index = position + 1;
    while (index < text.length() && text.charAt(index) != quote) {
      index += text.charAt(index) == '\\' && quote != '`' ? 2 : 1;
    }
    return Math.min(index + 1, text.length());
  }

  /** The paths of a {@code dfs} command are not quoted, so there a star after a slash is a glob. */
  private boolean takesGlobs() {
    return sql.length() >= 4 && sql.substring(0, 4).equalsIgnoreCase("dfs ");
  }

  private void blockComment() {
    int close = text.indexOf("*/", position + 2);
    if (close < 0) {
      // Keeps an unclosed comment for Hive to refuse. Dropping it would skip the rest unnoticed.
      keepUntil(text.length());
    } else if (text.startsWith("/*+", position)) {
      keepUntil(close + 2);
    } else {
      blankUntil(close + 2);
    }
  }

  private void keepUntil(int end) {
    if (sql.isEmpty()) {
      firstLine = line;
    }
    while (position < end) {
      sql.append(advance());
    }
  }

  private void blankUntil(int end) {
    while (position < end) {
      char blank = advance() == '\n' ? '\n' : ' ';
      if (!sql.isEmpty()) {
        sql.append(blank);
      }
    }
  }

  private char advance() {
    char passed = text.charAt(position++);
    if (passed == '\n') {
      line++;
    }
    return passed;
  }

  private void endStatement() {
    if (!sql.isEmpty()) {
      statements.add(new ScriptStatement(firstLine, sql.toString().stripTrailing()));
      sql.setLength(0);
    }
  }
}
