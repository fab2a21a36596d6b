package io.hiveojai.cli.hive;

import com.google.common.base.Throwables;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;

/** Finds the one line worth showing in an exception that Hive, Tez and Thrift have wrapped. */
public final class Cause {
  /** Possessive, because backtracking over a trace of some hundred frames overflows the stack. */
  private static final Pattern FRAMES =
      Pattern.compile("(?:\\R\\t++(?:at |\\.\\.\\. \\d+ more).*+)++");

  private static final Pattern RETURN_CODE =
      Pattern.compile("FAILED: Execution Error, return code -?\\d+ from \\S+");

  private Cause() {}

  /**
   * The outermost message that starts "Cannot", as all of the plug-in's do; else the compiler's
   * complaint; else the deepest message.
   */
  public static String of(Throwable failure) {
    List<Headline> headlines = new ArrayList<>();
    for (Throwable link : Throwables.getCausalChain(failure)) {
      headlines.addAll(headlines(link));
    }
    return headlines.stream()
        .flatMap(headline -> headline.refusal().stream())
        .findFirst()
        .or(() -> deepest(headlines.stream().filter(Headline::isCompileError).toList()))
        .or(() -> deepest(headlines))
        .orElseGet(() -> failure.getClass().getSimpleName());
  }

  /** A local MapReduce task failed, or a SerDe refused the table that ALTER TABLE would leave. */
  static boolean isOnlyLogged(Throwable failure) {
    String message = String.valueOf(failure.getMessage());
    return message.contains("at least one column must be specified")
        || (failure.getCause() == null && RETURN_CODE.matcher(message).lookingAt());
  }

  /** Tez has whole stack traces in its messages: the text before each run of frames is a link. */
  private static List<Headline> headlines(Throwable link) {
    // Its toString() adds codes around the message.
    String text =
        link instanceof CommandProcessorException
            ? Objects.toString(link.getMessage(), "")
            : link.toString();
    List<Headline> headlines = new ArrayList<>();
    Matcher frames = FRAMES.matcher(text);
    for (int start = 0; frames.find(); start = frames.end()) {
      headlines.add(Headline.ofTrace(text.substring(start, frames.start())));
    }
    return headlines.isEmpty() ? List.of(Headline.of(text)) : headlines;
  }

  private static Optional<String> deepest(List<Headline> headlines) {
    return headlines.stream()
        .map(Headline::message)
        .filter(message -> !message.isEmpty())
        .reduce((outer, inner) -> inner);
  }
}
