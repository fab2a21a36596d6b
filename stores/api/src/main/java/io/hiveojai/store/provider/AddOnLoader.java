package io.hiveojai.store.provider;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/** A child-first class loader over one folder of a JAR. */
final class AddOnLoader extends ClassLoader implements Closeable {
  static {
    registerAsParallelCapable();
  }

  private final JarFile jar;
  private final String folder;
  private final String base;

  AddOnLoader(File file, String folder) throws IOException {
    super(AddOnLoader.class.getClassLoader());
    this.folder = folder;
    jar = new JarFile(file, false);
    base = "jar:" + file.toURI() + "!/" + folder;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      ZipEntry entry = jar.getEntry(folder + name.replace('.', '/') + ".class");
      return entry == null ? super.loadClass(name, resolve) : define(name, entry);
    }
  }

  private Class<?> define(String name, ZipEntry entry) throws ClassNotFoundException {
    byte[] code = new byte[(int) entry.getSize()];
    try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
      in.readFully(code);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
    return defineClass(name, code, 0, code.length);
  }

  @Override
  public @Nullable URL getResource(String name) {
    try {
      return jar.getEntry(folder + name) == null ? super.getResource(name) : new URL(base + name);
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    return jar.getEntry(folder + name) == null
        ? super.getResources(name)
        : Collections.enumeration(Collections.singleton(getResource(name)));
  }

  @Override
  public void close() throws IOException {
    jar.close();
  }
}
