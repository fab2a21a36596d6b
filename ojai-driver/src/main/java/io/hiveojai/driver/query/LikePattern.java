package io.hiveojai.driver.query;

import java.util.List;
import java.util.regex.Pattern;

/** A pattern of SQL's LIKE. */
final class LikePattern {
  private final StringBuilder prefix = new StringBuilder();
  private final BoundedRegex regex;

  private LikePattern(String pattern, int escape) {
    // Each stretch between two % is an atomic group. Its first match is always good enough, so the
    // matcher need not backtrack into it.
    StringBuilder text = new StringBuilder("\\A(?>");
    boolean literal = true;
    boolean escaped = false;
    for (int c : pattern.codePoints().toArray()) {
      if (!escaped && c == escape) {
        escaped = true;
      } else if (!escaped && (c == '%' || c == '_')) {
        text.append(c == '%' ? ")(?>.*?" : ".");
        literal = false;
      } else {
        text.append(String.format("\\x{%x}", c));
        if (literal) {
          prefix.appendCodePoint(c);
        }
        escaped = false;
      }
    }
    QuerySyntax.require(!escaped, "$like", "a pattern that does not end in its escape character");
    regex = new BoundedRegex(Pattern.compile(text + "\\z)", Pattern.DOTALL), pattern);
  }

  /** The operand is a pattern, or a list of a pattern and its escape character. */
  static LikePattern of(Object operand) {
    List<Object> parts = QuerySyntax.several(operand);
    QuerySyntax.require(
        parts.size() == 1 || parts.size() == 2,
        "$like",
        "a pattern and at most an escape character");
    String escape = parts.size() == 1 ? "" : QuerySyntax.text(parts.get(1), "$like");
    return new LikePattern(
        QuerySyntax.text(parts.get(0), "$like"), escape.codePoints().findFirst().orElse(-1));
  }

  boolean matches(String text) {
    return regex.isFoundIn(text);
  }

  /** What every match starts with. */
  String prefix() {
    return prefix.toString();
  }
}
