package io.hiveojai.sql.hive3;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;

/**
 * A system class loader under which Hive 3 runs on Java 17. Hive casts its own loader to {@link
 * URLClassLoader}, and reads two private fields of a sublist by the names they had in Java 8.
 */
public final class Java8StyleLoader extends URLClassLoader {
  private static final String SUBLIST_SERIALIZER =
      "org.apache.hadoop.hive.ql.exec.SerializationUtilities$ArrayListSubListSerializer";

  static {
    registerAsParallelCapable();
  }

  /** Takes over the class path from the JVM's own loader. */
  public Java8StyleLoader(ClassLoader builtIn) throws MalformedURLException {
    super(classPath(), builtIn.getParent());
  }

  private static URL[] classPath() throws MalformedURLException {
    String[] entries = System.getProperty("java.class.path").split(File.pathSeparator);
    URL[] urls = new URL[entries.length];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = new File(entries[i]).toURI().toURL();
    }
    return urls;
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (!name.equals(SUBLIST_SERIALIZER) || System.getProperty("java.version").startsWith("1.")) {
      return super.findClass(name);
    }
    byte[] patched =
        classFile(name)
            .replace(constant("parent"), constant("root"))
            .replace(constant("parentOffset"), constant("offset"))
            .getBytes(StandardCharsets.ISO_8859_1);
    return defineClass(name, patched, 0, patched.length);
  }

  /** A short text as a class file's constant pool holds it: tag, two bytes of length, letters. */
  private static String constant(String text) {
    return "\1\0" + (char) text.length() + text;
  }

  private String classFile(String name) throws ClassNotFoundException {
    try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      for (int b = in.read(); b >= 0; b = in.read()) {
        bytes.write(b);
      }
      return new String(bytes.toByteArray(), StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }
}
