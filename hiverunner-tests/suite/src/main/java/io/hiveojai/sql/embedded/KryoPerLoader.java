package io.hiveojai.sql.embedded;

import java.lang.reflect.Field;
import java.net.URLClassLoader;
import java.util.AbstractQueue;
import java.util.Iterator;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.jspecify.annotations.Nullable;

/**
 * Splits Hive's pool of plan serializers by class loader. Each Kryo remembers classes by name, so
 * one pool would hand a task the plug-in's classes from some other session.
 */
final class KryoPerLoader extends AbstractQueue<Object> {
  private final Map<ClassLoader, Queue<Object>> queues = new ConcurrentHashMap<>();

  private KryoPerLoader() {}

  static void install() {
    try {
      Field field = SerializationUtilities.class.getDeclaredField("kryoPool");
      field.setAccessible(true);
      Object pool = field.get(null);
      Field queue = queueField(pool.getClass());
      queue.setAccessible(true);
      queue.set(pool, new KryoPerLoader());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot split the Kryo pool of this Hive", e);
    }
  }

  // The pool's class and the field's name differ between Kryo 4 and 5.
  private static Field queueField(Class<?> pool) throws NoSuchFieldException {
    for (Class<?> type = pool; type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (field.getType() == Queue.class) {
          return field;
        }
      }
    }
    throw new NoSuchFieldException(pool + " has no queue");
  }

  private Queue<Object> queue() {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    // Each local MapReduce job wraps its session's loader in one that adds nothing.
    if (loader.getClass() == URLClassLoader.class) {
      loader = loader.getParent();
    }
    return queues.computeIfAbsent(loader, unused -> new ConcurrentLinkedQueue<>());
  }

  @Override
  public boolean offer(Object kryo) {
    return queue().offer(kryo);
  }

  @Override
  public @Nullable Object poll() {
    return queue().poll();
  }

  @Override
  public @Nullable Object peek() {
    return queue().peek();
  }

  @Override
  public Iterator<Object> iterator() {
    return queue().iterator();
  }

  @Override
  public int size() {
    return queue().size();
  }
}
