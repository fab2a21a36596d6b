package io.hiveojai.cli.script;

import java.util.List;

/**
 * The statements of one text.
 *
 * @param name what error messages call the text
 * @param terminated whether nothing but comments follows the last semicolon
 */
public record SqlScript(String name, List<ScriptStatement> statements, boolean terminated) {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  public static SqlScript parse(String name, String text) {
    String body = text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    return new ScriptSplitter(body.replace("\r\n", "\n")).split(name);
  }
}
