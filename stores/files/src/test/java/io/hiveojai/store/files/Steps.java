package io.hiveojai.store.files;

import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.files.fs.StoreFileSystem;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.apache.hadoop.conf.Configuration;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.PositionOutputStream;
import org.apache.paimon.fs.PositionOutputStreamWrapper;

/** Shows a test each step by which a store changes its file system, before the step is taken. */
public interface Steps {
  /** Whether a step needs room on the disk. */
  enum Kind {
    ADDS,
    MOVES_OR_DELETES
  }

  void before(Kind kind) throws IOException;

  /** Called when a step has taken effect, before the store learns of that. */
  default void after() throws IOException {}

  /** Called before each call that changes nothing. */
  default void beforeReading(Object path) throws IOException {}

  /** Whether a class of this name is on the stack, for a fault in one part of the store. */
  static boolean isCalledFrom(String className) {
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> frame.getClassName().endsWith("." + className)));
  }

  /** The store at the URI, with its real file system behind these steps. */
  default DocumentStore store(String uri) throws IOException {
    Configuration conf = HdfsStoreTest.quickClient();
    StoreFileSystem real = StoreFileSystem.of(new org.apache.hadoop.fs.Path(uri), conf);
    InvocationHandler watched =
        (proxy, method, arguments) -> {
          boolean overridden =
              !real.rawIo()
                  .getClass()
                  .getMethod(method.getName(), method.getParameterTypes())
                  .isDefault();
          return overridden
              ? call(real.rawIo(), method, arguments)
              : InvocationHandler.invokeDefault(proxy, method, arguments);
        };
    Object io =
        Proxy.newProxyInstance(
            FileIO.class.getClassLoader(), new Class<?>[] {FileIO.class}, watched);
    return new FileDocumentStore(new StoreFileSystem(real.root(), (FileIO) io), conf);
  }

  private Object call(FileIO io, Method method, Object[] arguments) throws Throwable {
    Kind kind =
        switch (method.getName()) {
          case "newOutputStream", "mkdirs", "overwriteFileUtf8" -> Kind.ADDS;
          case "rename", "delete" -> Kind.MOVES_OR_DELETES;
          default -> null;
        };
    if (kind != null) {
      before(kind);
    } else if (arguments != null) {
      beforeReading(arguments[0]);
    }
    try {
      Object result = method.invoke(io, arguments);
      if (result instanceof PositionOutputStream out) {
        return watch(out);
      } else if (kind != null) {
        after();
      }
      return result;
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  /** Closing is a step, so that a file can be left begun. */
  private PositionOutputStream watch(PositionOutputStream file) {
    return new PositionOutputStreamWrapper(file) {
      private final ByteArrayOutputStream held = new ByteArrayOutputStream();
      private boolean closed;

      @Override
      public long getPos() {
        return held.size();
      }

      @Override
      public void write(int value) {
        held.write(value);
      }

      @Override
      public void write(byte[] bytes) {
        held.writeBytes(bytes);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        held.write(bytes, offset, length);
      }

      @Override
      public void close() throws IOException {
        if (!closed) {
          closed = true;
          try (file) {
            int half = held.size() / 2;
            file.write(held.toByteArray(), 0, half);
            before(Kind.ADDS);
            file.write(held.toByteArray(), half, held.size() - half);
          }
          after();
        }
      }
    };
  }
}
