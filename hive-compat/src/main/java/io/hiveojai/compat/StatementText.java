package io.hiveojai.compat;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.util.ShutdownHookManager;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads from the current statement's text what Hive tells no hook. The text may hold what a site
 * redacts, so it is only parsed, and never logged or put into a plan.
 *
 * <p>The text in the settings has passed through the site's redactors, and may then be another
 * statement or none. The original is in the compiler's {@link Context}, which Hive hands to no
 * handler. But each statement's Driver registers a shutdown hook to release its locks, and the
 * Context can be reached from that hook by reflection.
 */
public final class StatementText {
  private static final Logger LOG = LoggerFactory.getLogger(StatementText.class);
  private static final Pattern WRITING_WORD =
      Pattern.compile("(?i)\\b(insert|update|delete|merge|create|alter|execute)\\b");
  private static final Pattern OVERWRITE_WORD = Pattern.compile("(?i)\\boverwrite\\b");
  private static final Pattern SHUFFLING_WORD = Pattern.compile("(?i)\\b(by|distinct)\\b");
  private static final Pattern MULTIPLYING_WORD =
      Pattern.compile(
          "(?i)\\b(lateral|rollup|cube|grouping|transform|system_time|system_version)\\b");
  private static final String REDACTORS = "hive.exec.query.redactor.hooks";

  private StatementText() {}

  /**
   * Returns false only if the statement surely writes no table. Hive may plan a scan before any
   * sink, and a sink may be another handler's, so the statement's words decide.
   */
  public static boolean mayWrite(Configuration query) {
    try {
      String text = of(query);
      return text.isEmpty() || WRITING_WORD.matcher(text).find();
    } catch (IOException redacted) {
      return true;
    }
  }

  /** Whether the statement has INSERT OVERWRITE for the table. Hive says so only at the commit. */
  public static boolean overwrites(String table, Configuration query) throws IOException {
    return parse(query).find("TOK_DESTINATION").stream()
        .flatMap(overwrite -> overwrite.find("TOK_TABNAME").stream())
        .anyMatch(name -> name.tableName().equals(table));
  }

  /** As {@link #overwrites}, but false if the statement cannot be read. */
  public static boolean surelyOverwrites(String table, Configuration query) {
    try {
      return OVERWRITE_WORD.matcher(of(query)).find() && overwrites(table, query);
    } catch (IOException | RuntimeException e) {
      LOG.debug("Cannot read the statement.", e);
      return false;
    }
  }

  /**
   * Whether the statement is a query that groups or sorts the rows of this table. It must read the
   * table once, in its latest version, with no other table, and must not multiply its rows.
   */
  static boolean onlyAggregatesOrSorts(String table, Configuration query) {
    try {
      if (mayWrite(query)
          || !SHUFFLING_WORD.matcher(of(query)).find()
          || MULTIPLYING_WORD.matcher(of(query)).find()) {
        return false;
      }
      List<SyntaxNode> tables = parse(query).find("TOK_TABREF");
      return tables.size() == 1 && tables.get(0).child(0).tableName().equals(table);
    } catch (IOException | RuntimeException e) {
      LOG.debug("Cannot read the statement.", e);
      return false;
    }
  }

  /** Whether the statement is DROP TABLE … PURGE. HiveMetaHook's drop methods are not told. */
  public static boolean dropsWithPurge(Configuration query) {
    return findInDdl("TOK_DROPTABLE", query).stream()
        .flatMap(drop -> drop.children().stream())
        .anyMatch(word -> word.name().equals("purge"));
  }

  /** Whether the statement itself gives the property, rather than a default or an earlier one. */
  public static boolean setsProperty(String name, Configuration query) {
    return findInDdl("TOK_TABLEPROPERTY", query).stream()
        .map(property -> property.child(0).name())
        .anyMatch(key -> key.equals("'" + name + "'") || key.equals('"' + name + '"'));
  }

  /**
   * A call through the metastore's API has no statement. Then nothing is found, which is the answer
   * that deletes the least.
   */
  private static List<SyntaxNode> findInDdl(String kind, Configuration query) {
    try {
      return parse(query).find(kind);
    } catch (IOException | RuntimeException e) {
      LOG.debug("Cannot read the statement.", e);
      return Collections.emptyList();
    }
  }

  static SyntaxNode parse(Configuration query) throws IOException {
    return SyntaxNode.parse(of(query), query);
  }

  private static String of(Configuration query) throws IOException {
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
