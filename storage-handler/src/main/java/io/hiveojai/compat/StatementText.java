package io.hiveojai.compat;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.util.ShutdownHookManager;

/**
 * The text of the statement that is being compiled, as Hive parsed it. It may hold what a site
 * redacts, so it is only parsed, and never logged or put into a plan.
 *
 * <p>The text in the settings has passed through the site's redactors, and may be another statement
 * or none. The original is in the compiler's {@link Context}, which Hive hands to no handler. But
 * each statement's Driver registers a shutdown hook to release its locks, and that leads to it.
 */
public final class StatementText {
  private static final Pattern WRITING_WORD =
      Pattern.compile("(?i)\\b(insert|update|delete|merge|create|alter|execute)\\b");
  private static final String REDACTORS = "hive.exec.query.redactor.hooks";

  private StatementText() {}

  /**
   * False only if the statement surely writes no table. Hive may plan a scan before any sink, and a
   * sink may be another handler's, so the statement's words decide.
   */
  public static boolean mayWrite(Configuration query) {
    try {
      String text = of(query);
      return text.isEmpty() || WRITING_WORD.matcher(text).find();
    } catch (IOException redacted) {
      return true;
    }
  }

  static String of(Configuration query) throws IOException {
    if (query.getTrimmed(REDACTORS, "").isEmpty()) {
      return HiveConf.getQueryString(query);
    }
    try {
      for (Object entry : (List<?>) call(ShutdownHookManager.get(), "getShutdownHooksInOrder")) {
        // The hook's outer object is the Driver on Hive 3, and its DriverTxnHandler on Hive 4.
        for (Object owner : heldBy(call(entry, "getHook"))) {
          for (Object part : heldBy(owner)) {
            if (part instanceof Context && isOf(query, (Context) part)) {
              return ((Context) part).getCmd();
            }
          }
        }
      }
    } catch (ReflectiveOperationException e) {
      throw new IOException(refusal(), e);
    }
    throw new IOException(refusal());
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean isOf(Configuration query, Context context) {
    return context.getConf() == query && context.getCmd() != null;
  }

  private static Object call(Object target, String name) throws ReflectiveOperationException {
    Method method = target.getClass().getDeclaredMethod(name);
    method.setAccessible(true);
    return method.invoke(target);
  }

  /** The values of the fields of one of Hive's objects; nothing for any other object. */
  private static List<Object> heldBy(Object holder) throws IllegalAccessException {
    List<Object> values = new ArrayList<>();
    if (holder.getClass().getName().startsWith("org.apache.hadoop.hive.ql.Driver")) {
      for (Field field : holder.getClass().getDeclaredFields()) {
        field.setAccessible(true);
        Object value = Modifier.isStatic(field.getModifiers()) ? null : field.get(holder);
        if (value != null) {
          values.add(value);
        }
      }
    }
    return values;
  }

  private static String refusal() {
    return "Cannot read the statement's clauses: this Hive shows only the text that "
        + REDACTORS
        + " has redacted.";
  }
}
