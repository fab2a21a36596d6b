package io.hiveojai.compat;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedInputFormatInterface;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets Hive vectorize the scans of an input format that a session has loaded with ADD JAR.
 *
 * <p>Vectorizer.isInputFormatExcluded looks for a table's format by name in Hive's own class
 * loader, and reads the table row by row if it is not there. No setting changes that, and a table
 * without a storage handler has no hook in which to name another format. So this class defines an
 * {@link InputFormatProxy} in Hive's loader under the format's name.
 */
public final class AddedJarVectorization {
  private static final String SETTING = "ojai.vectorize.added.jar";
  private static final String EXCLUDED_FORMATS = "hive.vectorized.input.format.excludes";
  private static final Logger LOG = LoggerFactory.getLogger(AddedJarVectorization.class);
  private static final AtomicBoolean WARNED = new AtomicBoolean();

  private AddedJarVectorization() {}

  /**
   * A SerDe calls this with the class names of its formats, because Hive initializes a table's
   * SerDe before it loads the table's format.
   */
  public static void prepare(@Nullable Configuration serDeConf, String... formats)
      throws SerDeException {
    // Hive gives a SerDe the session's settings when it loads the table. A task needs no proxy.
    try {
      if (CurrentQuery.isSessionWide(serDeConf)) {
        adaptTo(CurrentQuery.settings(), formats);
      } else if (serDeConf != null) {
        requireValidSetting(serDeConf);
      }
    } catch (HiveException e) {
      throw new SerDeException(e.getMessage(), e);
    }
  }

  private static void adaptTo(Configuration query, String[] formats) {
    ClassLoader hive = VectorizedInputFormatInterface.class.getClassLoader();
    for (String format : formats) {
      if (InputFormatProxy.hasClassFile(hive, format)) {
        // The JAR is in auxlib, so Hive finds the format itself.
        continue;
      }
      if (Boolean.parseBoolean(settingIn(query))) {
        defineProxy(hive, format);
      } else if (!CurrentQuery.isSessionWide(query)) {
        exclude(format, query);
      }
    }
  }

  /** Where the JVM forbids this, Hive still does not find the format, and so reads rows. */
  static void defineProxy(ClassLoader hive, String format) {
    Class<?> proxy = InputFormatProxy.class;
    try {
      InputFormatProxy.defineCopy(proxy.getClassLoader(), proxy.getName(), hive, format);
    } catch (IOException | ReflectiveOperationException | RuntimeException e) {
      if (!WARNED.getAndSet(true)) {
        LOG.warn(
            "Cannot vectorize scans under ADD JAR, so Hive reads row by row. Start HiveServer2 with"
                + " --add-opens=java.base/java.lang=ALL-UNNAMED, or put the JAR into auxlib.",
            e);
      }
    }
  }

  /** This must not fail while a table loads, when Hive would go on as if it had no columns. */
  private static void requireValidSetting(Configuration query) throws SerDeException {
    if (!settingIn(query).matches("(?i)true|false")) {
      throw new SerDeException(
          String.format(
              "Cannot use '%s' as %s. Set it to true or false.", settingIn(query), SETTING));
    }
  }

  private static String settingIn(Configuration query) {
    return query.getTrimmed(SETTING, "true");
  }

  /** Another session may have defined the proxy, so leaving it out would not be enough. */
  private static void exclude(String format, Configuration query) {
    Set<String> excluded = new LinkedHashSet<>(query.getTrimmedStringCollection(EXCLUDED_FORMATS));
    excluded.add(format);
    query.set(EXCLUDED_FORMATS, String.join(",", excluded));
  }
}
