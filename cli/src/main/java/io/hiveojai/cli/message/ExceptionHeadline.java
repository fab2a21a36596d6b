package io.hiveojai.cli.message;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The line that heads an exception's stack frames: class names, wrappers, then the message. */
record ExceptionHeadline(String text) {
  private static final String PACKAGE = "(?:[a-z]\\w*+\\.)";
  private static final String CLASS = "[A-Z][\\w$]*(?:Exception|Error)";
  private static final String THRIFT_OPENING = "(message:";

  private static final Pattern QUALIFIED_CLASS = Pattern.compile(PACKAGE + "++" + CLASS);
  private static final Pattern WRAPPER =
      Pattern.compile(
          "FAILED: (?:Execution Error, return code \\S+ from \\S+\\. )?|\\[Error \\d+]: |"
              + ("(" + PACKAGE + "*+)(" + CLASS + "|Exception)(?:\\(message:|:? |$)"));
  private static final Pattern CANNOT =
      Pattern.compile("(?:^|(?:Exception|Error)(?::? |\\(message:))(Cannot .*)");
  private static final Pattern ROW_DUMP =
      Pattern.compile("(Hive Runtime Error while processing \\w+).*");
  private static final Pattern LINE_BREAK = Pattern.compile("\\s*\\R\\s*");

  /** Classes whose names add nothing to their messages. */
  private static final Set<String> GENERAL =
      Set.of(
          "Exception",
          "IOException",
          "IllegalArgumentException",
          "IllegalStateException",
          "RuntimeException");

  static ExceptionHeadline of(String text) {
    return new ExceptionHeadline(LINE_BREAK.matcher(text.strip()).replaceAll(" "));
  }

  /** Skips what precedes the class name in a trace: "Caused by", or Tez's vertex diagnostics. */
  static ExceptionHeadline ofTrace(String text) {
    int vertex = text.indexOf("diagnostics=[");
    Matcher name = QUALIFIED_CLASS.matcher(text);
    return of(name.find(Math.max(vertex, 0)) ? text.substring(name.start()) : text);
  }

  /** The message that starts with "Cannot", unless that word is in a row that Hive has quoted. */
  Optional<String> cannotMessage() {
    Matcher cannot = CANNOT.matcher(text);
    Matcher dump = ROW_DUMP.matcher(text);
    if (!cannot.find() || (dump.find() && dump.start() < cannot.start())) {
      return Optional.empty();
    }
    return Optional.of(from(cannot.start(1)));
  }

  boolean isCompileError() {
    return text.startsWith("org.apache.hadoop.hive.ql.parse.");
  }

  /** Such a message names no file. Hadoop's exception around it does, and repeats the rest. */
  boolean isOfAmazonsSdk() {
    return text.startsWith("com.amazonaws.");
  }

  /** The text without wrappers. A JDK class keeps its name, as in "ClassNotFoundException: x". */
  String message() {
    Matcher wrapper = WRAPPER.matcher(text);
    int start = 0;
    String kind = "";
    while (wrapper.region(start, text.length()).lookingAt()) {
      start = wrapper.end();
      String name = wrapper.group(2);
      boolean informative =
          name != null && wrapper.group(1).startsWith("java.") && !GENERAL.contains(name);
      kind = informative ? name : "";
    }
    String message = ROW_DUMP.matcher(from(start)).replaceFirst("$1");
    return kind.isEmpty() || message.isEmpty() ? kind + message : kind + ": " + message;
  }

  /** The rest of the text, less the brackets that close the Thrift wrappers before it. */
  private String from(int start) {
    int end = text.length();
    int opening = text.indexOf(THRIFT_OPENING);
    while (opening >= 0 && opening < start && end > start && text.charAt(end - 1) == ')') {
      end--;
      opening = text.indexOf(THRIFT_OPENING, opening + 1);
    }
    return text.substring(start, end);
  }
}
