package io.hiveojai.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;

/** A function for ADD JAR that passes 1, and refuses other values as the plug-in would. */
public final class OnlyOne extends GenericUDF {
  static void writeJar(Path jar) throws IOException {
    String name = OnlyOne.class.getName().replace('.', '/') + ".class";
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        InputStream in = OnlyOne.class.getResourceAsStream("/" + name)) {
      out.putNextEntry(new JarEntry(name));
      in.transferTo(out);
    }
  }

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) {
    return PrimitiveObjectInspectorFactory.javaStringObjectInspector;
  }

  @Override
  public Object evaluate(DeferredObject[] arguments) throws HiveException {
    String value = arguments[0].get().toString();
    if (value.equals("1")) {
      return "one";
    }
    throw new HiveException(
        new IOException("Cannot take " + value + " (only 1).", new ArithmeticException("deeper")));
  }

  @Override
  public String getDisplayString(String[] arguments) {
    return getStandardDisplayString("only_one", arguments);
  }
}
