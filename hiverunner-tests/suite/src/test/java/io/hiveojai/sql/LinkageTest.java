package io.hiveojai.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

/**
 * Hive changes signatures between versions, which no other test sees on a path it does not take.
 */
class LinkageTest extends OnHive {
  @Test
  void everyCallIntoHiveAndHadoopExistsInThisVersion() throws IOException {
    Set<String> missing = new TreeSet<>();
    int checked = 0;
    try (JarFile jar = new JarFile(SetUp.pluginJar().toFile())) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        boolean loaded =
            hive.majorVersion() > 3 || !entry.getName().matches(".*/(Hive4|Hadoop33)\\.class");
        if (loaded && entry.getName().matches("io/hiveojai/(?!shaded).*\\.class")) {
          try (InputStream in = jar.getInputStream(entry)) {
            for (String[] reference : ClassReferences.of(in)) {
              if (reference[0].startsWith("org.apache.")) {
                checked++;
                if (!exists(reference)) {
                  missing.add(reference[0].replaceAll(".*\\.", "") + "." + reference[1]);
                }
              }
            }
          }
        }
      }
    }

    assertThat(checked).isGreaterThan(100);
    assertThat(missing).isEmpty();
  }

  private static boolean exists(String[] reference) {
    try {
      return declares(load(reference[0]), reference[1], reference[2]);
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  private static Class<?> load(String name) throws ClassNotFoundException {
    return Class.forName(name, false, LinkageTest.class.getClassLoader());
  }

  private static boolean declares(Class<?> type, String name, String descriptor) {
    if (type == null) {
      return false;
    }
    for (Field field : type.getDeclaredFields()) {
      if (field.getName().equals(name) && describe(field.getType()).equals("()" + descriptor)) {
        return true;
      }
    }
    for (Constructor<?> made : type.getDeclaredConstructors()) {
      if (name.equals("<init>")
          && describe(void.class, made.getParameterTypes()).equals(descriptor)) {
        return true;
      }
    }
    for (Method method : type.getDeclaredMethods()) {
      if (method.getName().equals(name)
          && describe(method.getReturnType(), method.getParameterTypes()).equals(descriptor)) {
        return true;
      }
    }
    for (Class<?> parent : type.getInterfaces()) {
      if (declares(parent, name, descriptor)) {
        return true;
      }
    }
    return !name.equals("<init>")
        && declares(type.isInterface() ? Object.class : type.getSuperclass(), name, descriptor);
  }

  private static String describe(Class<?> result, Class<?>... parameters) {
    return MethodType.methodType(result, parameters).toMethodDescriptorString();
  }
}
