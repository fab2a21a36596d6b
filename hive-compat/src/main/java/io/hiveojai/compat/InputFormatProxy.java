package io.hiveojai.compat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLConnection;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedInputFormatInterface;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedSupport;
import org.apache.hadoop.hive.ql.io.CombineHiveInputFormat.AvoidSplitCombination;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobConfigurable;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/**
 * Stands in for an input format in Hive's own class loader, and passes each call to the format in
 * the JAR that the calling session has added. {@link AddedJarVectorization} defines a copy of this
 * class there under the format's name.
 *
 * <p>A session's loader asks Hive's loader first, so the proxy hides the real format. It therefore
 * defines a copy of the real format in the session's loader, under a second name. That needs no
 * help from the JAR, so it works for a JAR of any release.
 *
 * <p>The proxy stays until HiveServer2 stops, and serves later releases too. So it has no fields,
 * and uses only classes of the JDK, Hadoop and Hive. Neither it nor a format may have a nested
 * class, or a lambda that uses {@code this}, because those would refer to the original class.
 */
public class InputFormatProxy
    implements InputFormat<Object, Object>,
        VectorizedInputFormatInterface,
        AvoidSplitCombination,
        JobConfigurable {
  @Override
  public InputSplit[] getSplits(JobConf job, int hint) throws IOException {
    return formatFor(job).getSplits(job, hint);
  }

  @Override
  public RecordReader<Object, Object> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    return formatFor(job).getRecordReader(split, job, reporter);
  }

  @Override
  public boolean shouldSkipCombine(Path path, Configuration conf) throws IOException {
    Object format = formatIn(conf.getClassLoader());
    return format instanceof AvoidSplitCombination
        && ((AvoidSplitCombination) format).shouldSkipCombine(path, conf);
  }

  /** Hive calls this while it compiles, on a thread that has the session's loader. */
  @Override
  public VectorizedSupport.Support[] getSupportedFeatures() {
    try {
      Object format = formatIn(Thread.currentThread().getContextClassLoader());
      return ((VectorizedInputFormatInterface) format).getSupportedFeatures();
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  /** The formats are JobConfigurable only to stay out of a cache, and have nothing to configure. */
  @Override
  public void configure(JobConf job) {}

  @SuppressWarnings("unchecked")
  private static InputFormat<Object, Object> formatFor(JobConf job) throws IOException {
    return (InputFormat<Object, Object>) formatIn(job.getClassLoader());
  }

  private static Object formatIn(ClassLoader session) throws IOException {
    // In a copy of this class, this is the name of the format.
    String name = InputFormatProxy.class.getName();
    if (!hasClassFile(session, name)) {
      throw new IOException(
          "Cannot use " + name + " in a session without hive-ojai's JAR. Run ADD JAR first.");
    }
    // The format must share a loader with its package, and a local job wraps that loader.
    ClassLoader owner = session;
    while (owner.getParent() != null && hasClassFile(owner.getParent(), name)) {
      owner = owner.getParent();
    }
    try {
      // Hadoop's ReflectionUtils would keep the constructor, and with it the session's loader.
      return defineCopy(owner, name, owner, name + "$OfSession").getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IOException("Cannot load " + name + " from the session's JAR.", e);
    }
  }

  /** Whether a JAR of the loader or of its ancestors holds the class. A copy has no class file. */
  static boolean hasClassFile(ClassLoader loader, String name) {
    return loader.getResource(internalName(name) + ".class") != null;
  }

  /** Defines a class of the source in the target under a new name, unless the target has that. */
  static Class<?> defineCopy(ClassLoader source, String name, ClassLoader target, String newName)
      throws IOException, ReflectiveOperationException {
    synchronized (target) {
      try {
        return Class.forName(newName, false, target);
      } catch (ClassNotFoundException notYetDefined) {
        Method define =
            ClassLoader.class.getDeclaredMethod(
                "defineClass", String.class, byte[].class, int.class, int.class);
        define.setAccessible(true);
        byte[] copy =
            readClassFile(source, name)
                .replace(nameConstant(name), nameConstant(newName))
                .getBytes(ISO_8859_1);
        return (Class<?>) define.invoke(target, newName, copy, 0, copy.length);
      }
    }
  }

  /** Returns one character for each byte. */
  private static String readClassFile(ClassLoader loader, String name) throws IOException {
    URL file = loader.getResource(internalName(name) + ".class");
    if (file == null) {
      throw new IOException("Cannot find the class file of " + name + ".");
    }
    URLConnection connection = file.openConnection();
    // The JDK's cache would keep the JAR open, and would miss a new JAR at the same path.
    connection.setUseCaches(false);
    try (InputStream in = connection.getInputStream()) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      IOUtils.copyBytes(in, bytes, 4096);
      return new String(bytes.toByteArray(), ISO_8859_1);
    }
  }

  /** A class file holds its name once, as the tag 1, two bytes of length, and the letters. */
  private static String nameConstant(String name) {
    return "\1\0" + (char) name.length() + internalName(name);
  }

  private static String internalName(String name) {
    return name.replace('.', '/');
  }
}
