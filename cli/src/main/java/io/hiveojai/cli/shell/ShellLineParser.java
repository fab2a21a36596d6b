package io.hiveojai.cli.shell;

import io.hiveojai.cli.script.ScriptStatement;
import io.hiveojai.cli.script.SqlScript;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.impl.DefaultParser;

/** Tells JLine where SQL words end, and whether Enter runs the input or begins another line. */
final class ShellLineParser extends DefaultParser {
  ShellLineParser() {
    // JLine would otherwise quote and escape completions as a Unix shell does.
    setQuoteChars(new char[0]);
    setEscapeChars(new char[0]);
  }

  static boolean isExit(ScriptStatement statement) {
    return statement.sql().equalsIgnoreCase("exit") || statement.sql().equalsIgnoreCase("quit");
  }

  @Override
  public ParsedLine parse(String line, int cursor, ParseContext context) {
    if (context == ParseContext.ACCEPT_LINE) {
      SqlScript script = SqlScript.parse("shell", line);
      if (!script.terminated() && !isExit(script.statements().get(0))) {
        throw new EOFError(-1, -1, "The statement has no semicolon yet");
      }
    }
    return super.parse(line, cursor, context);
  }

  @Override
  public boolean isDelimiterChar(CharSequence buffer, int position) {
    char c = buffer.charAt(position);
    return c != '_' && !Character.isLetterOrDigit(c);
  }
}
