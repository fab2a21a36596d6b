package io.hiveojai.compat;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a DDL statement says and Hive does not pass to a hook. Without a statement that can be read,
 * as for a call through the metastore's API, each answer is no, which deletes the least.
 */
public final class DdlSyntax {
  private static final Logger LOG = LoggerFactory.getLogger(DdlSyntax.class);

  private DdlSyntax() {}

  public static boolean dropsWithPurge(Configuration query) {
    return find("TOK_DROPTABLE", query).stream()
        .flatMap(drop -> drop.children().stream())
        .anyMatch(word -> word.name().equals("purge"));
  }

  /** Whether the statement itself gives the property, rather than a default or an earlier one. */
  public static boolean setsProperty(String name, Configuration query) {
    return find("TOK_TABLEPROPERTY", query).stream()
        .map(property -> property.child(0).name())
        .anyMatch(key -> key.equals("'" + name + "'") || key.equals('"' + name + '"'));
  }

  private static List<SyntaxNode> find(String kind, Configuration query) {
    try {
      return SyntaxNode.ofStatement(query).find(kind);
    } catch (IOException | RuntimeException e) {
      LOG.debug("Cannot read the statement.", e);
      return Collections.emptyList();
    }
  }
}
