package io.hiveojai.cli.hive;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.conf.VariableSubstitution;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.tez.common.TezClassLoader;

/** What ADD JAR needs, beyond Hive's own handling, to work in this process. */
final class AddedResources {
  private static final Pattern QUOTED = Pattern.compile("(['\"])(.+?)\\1");

  private final SessionState session;
  private final Path scratch;

  AddedResources(SessionState session, Path scratch) {
    this.session = session;
    this.scratch = scratch;
  }

  /** Removes quotes, which ADD does not know. It splits at spaces, so such a path gets a link. */
  String unquote(String arguments) throws IOException {
    Matcher quoted =
        QUOTED.matcher(
            new VariableSubstitution(session::getHiveVariables)
                .substitute(session.getConf(), arguments));
    StringBuilder unquoted = new StringBuilder();
    while (quoted.find()) {
      String path = quoted.group(2);
      quoted.appendReplacement(
          unquoted, Matcher.quoteReplacement(path.contains(" ") ? link(Path.of(path)) : path));
    }
    return quoted.appendTail(unquoted).toString();
  }

  private String link(Path target) throws IOException {
    if (!Files.exists(target)) {
      throw new StatementException(target + " does not exist", null);
    }
    String name = target.getFileName().toString().replace(' ', '_');
    Path link = Files.createTempDirectory(scratch, "added").resolve(name);
    return Files.createSymbolicLink(link, target.toAbsolutePath()).toString();
  }

  /** Local Tez tasks do not load a session's JARs, so this adds them to Tez's class loader. */
  void addJarsToTez() throws IOException {
    Set<String> jars = session.list_resource(SessionState.ResourceType.JAR, null);
    for (String jar : Objects.requireNonNullElse(jars, Set.<String>of())) {
      String file = new org.apache.hadoop.fs.Path(jar).toUri().getPath();
      TezClassLoader.getInstance().addURL(Path.of(file).toUri().toURL());
    }
  }
}
