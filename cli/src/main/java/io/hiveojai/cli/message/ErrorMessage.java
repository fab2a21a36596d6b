package io.hiveojai.cli.message;

import com.google.common.base.Throwables;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;

/**
 * Finds the one line worth showing in an exception that Hive, Tez and Thrift have wrapped.
 *
 * <p>It has to go by text, even for our own exceptions: Tez and Thrift pass on only their text.
 */
public final class ErrorMessage {
  /** Possessive, because backtracking over a trace of some hundred frames overflows the stack. */
  private static final Pattern FRAMES =
      Pattern.compile("(?:\\R\\t++(?:at |\\.\\.\\. \\d+ more).*+)++");

  private static final Pattern RETURN_CODE =
      Pattern.compile("FAILED: Execution Error, return code -?\\d+ from \\S+");

  private ErrorMessage() {}

  /**
   * Returns the outermost message that starts with "Cannot", as all of the plug-in's do. Without
   * one, it returns the message of Hive's compiler, or else the innermost message.
   */
  public static String of(Throwable failure) {
    List<ExceptionHeadline> headlines = new ArrayList<>();
    for (Throwable link : Throwables.getCausalChain(failure)) {
      headlines.addAll(headlines(link));
    }
    if (headlines.size() > 1) {
      headlines.removeIf(ExceptionHeadline::isOfAmazonsSdk);
    }
    return headlines.stream()
        .flatMap(headline -> headline.cannotMessage().stream())
        .findFirst()
        .or(() -> deepest(headlines.stream().filter(ExceptionHeadline::isCompileError).toList()))
        .or(() -> deepest(headlines))
        .orElseGet(() -> failure.getClass().getSimpleName());
  }

  /**
   * Whether Hive has only logged the real cause. It does so if a local MapReduce task fails, or if
   * a SerDe refuses an altered table. Nothing but the text marks these two cases.
   */
  public static boolean isOnlyLogged(Throwable failure) {
    String message = String.valueOf(failure.getMessage());
    return message.contains("at least one column must be specified")
        || (failure.getCause() == null && RETURN_CODE.matcher(message).lookingAt());
  }

  /** Tez puts whole stack traces in a message, so one exception can yield several headlines. */
  private static List<ExceptionHeadline> headlines(Throwable link) {
    // Its toString() adds codes around the message.
    String text =
        link instanceof CommandProcessorException
            ? Objects.toString(link.getMessage(), "")
            : link.toString();
    List<ExceptionHeadline> headlines = new ArrayList<>();
    Matcher frames = FRAMES.matcher(text);
    for (int start = 0; frames.find(); start = frames.end()) {
      headlines.add(ExceptionHeadline.ofTrace(text.substring(start, frames.start())));
    }
    return headlines.isEmpty() ? List.of(ExceptionHeadline.of(text)) : headlines;
  }

  private static Optional<String> deepest(List<ExceptionHeadline> headlines) {
    return headlines.stream()
        .map(ExceptionHeadline::message)
        .filter(message -> !message.isEmpty())
        .reduce((outer, inner) -> inner);
  }
}
