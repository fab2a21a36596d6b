package io.hiveojai.store.provider;

import io.hiveojai.store.DocumentStore;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds and loads the {@link AddOn} for a URI, and unloads it when the Hive session that added its
 * JAR has ended.
 */
public final class AddOns {
  private static final Logger LOG = LoggerFactory.getLogger(AddOns.class);
  private static final List<String> PUBLISHED = Arrays.asList("hbase", "mongodb");
  private static final String SERVICE = "META-INF/services/" + AddOn.class.getName();
  private static final Duration IDLE = Duration.ofSeconds(30);
  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(2);

  /** By the class loader that has the JAR, and the add-on's folder. */
  private static final Map<List<Object>, AddOn> LOADED = new HashMap<>();

  private AddOns() {}

  static DocumentStore open(String uri, Configuration conf) throws IOException {
    Optional<ClassLoader> holder = holderOf(uri, conf);
    if (holder.isPresent()) {
      return load(holder.get(), folderOf(uri)).open(uri, conf);
    }
    // Only the scheme is shown, as the rest may hold a password.
    throw new IOException(
        "Cannot open a store whose URI starts with \""
            + uri.substring(0, uri.indexOf(':') + 1)
            + "\": "
            + (PUBLISHED.contains(nameOf(uri))
                ? "add hive-ojai-"
                    + nameOf(uri)
                    + ".jar in the same way as hive-ojai.jar, and from the same release."
                : "no store or Hadoop file system of that kind is on the class path."));
  }

  /** The JAR of the add-on that serves a URI, if one does. */
  public static Optional<File> jarOf(String uri, Configuration conf) {
    return holderOf(uri, conf).map(holder -> jarIn(holder, folderOf(uri)));
  }

  /**
   * The class loader that has the add-on's JAR. It need not be ours: hive-ojai.jar may be in auxlib
   * while a session adds the add-on with ADD JAR.
   */
  private static Optional<ClassLoader> holderOf(String uri, Configuration conf) {
    return Stream.of(
            AddOns.class.getClassLoader(),
            Thread.currentThread().getContextClassLoader(),
            conf.getClassLoader())
        .filter(loader -> loader != null && loader.getResource(folderOf(uri) + SERVICE) != null)
        .findFirst();
  }

  /** The scheme, up to any plus sign. */
  private static String nameOf(String uri) {
    return uri.replaceFirst("(?s)[^a-z].*", "");
  }

  private static String folderOf(String uri) {
    return "io/hiveojai/add-on/" + nameOf(uri) + "/";
  }

  private static File jarIn(ClassLoader holder, String folder) {
    String entry = Objects.requireNonNull(holder.getResource(folder + SERVICE)).getPath();
    return new File(URI.create(entry.substring(0, entry.lastIndexOf("!/"))).getPath());
  }

  private static synchronized AddOn load(ClassLoader holder, String folder) throws IOException {
    List<Object> key = Arrays.asList(holder, folder);
    AddOn loaded = LOADED.get(key);
    if (loaded != null) {
      return loaded;
    }
    AddOnLoader loader = new AddOnLoader(jarIn(holder, folder), folder);
    AddOn addOn = ServiceLoader.load(AddOn.class, loader).iterator().next();
    LOADED.put(key, addOn);
    Thread watch =
        new Thread(
            () -> {
              // Hive tells a handler nothing of a session's end, but closes its class loader.
              for (boolean added = true, connected = true; added || connected; ) {
                LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
                added = holder.getResource(folder + SERVICE) != null;
                connected = addOn.closeUnusedFor(added ? IDLE : Duration.ZERO);
              }
              unload(key, addOn, loader);
            },
            "hive-ojai add-on");
    watch.setContextClassLoader(loader);
    watch.setDaemon(true);
    watch.start();
    return addOn;
  }

  private static void unload(List<Object> key, AddOn addOn, AddOnLoader loader) {
    synchronized (AddOns.class) {
      LOADED.remove(key);
    }
    try (AddOnLoader last = loader) {
      addOn.stop();
      // Threads that are ending still load classes.
      LockSupport.parkNanos(BETWEEN_LOOKS.multipliedBy(3).toNanos());
    } catch (IOException | ReflectiveOperationException e) {
      LOG.warn("Cannot unload {}.", addOn, e);
    }
  }
}
