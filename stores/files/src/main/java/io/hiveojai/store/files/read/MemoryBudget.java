package io.hiveojai.store.files.read;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.Map;
import java.util.WeakHashMap;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.StandardMBean;

/**
 * The part of the heap that all readers and compactions in a JVM share. One that gets less than it
 * wants merges in steps, and one that cannot get the least it needs waits for others to finish.
 */
final class MemoryBudget {
  /**
   * A holder that has read nothing for this long is not waited for. It may be an idle cursor, or
   * may itself be waiting for the caller.
   */
  private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(10);

  /** A slow client can keep a cursor active for hours, so no wait exceeds this many timeouts. */
  private static final int LONGEST_WAIT = 12;

  private static final long MILLIS_BETWEEN_HEARTBEATS = 200;
  private static final int BYTES = 0;
  private static final int THREAD = 1;
  private static final int LAST_USE = 2;

  private final long limit;
  private final Duration idleTimeout;

  /**
   * For each reservation: its bytes, its thread's id and the time of its last use. Other releases
   * share this map, so that layout is fixed. The map is also the monitor to wait on. Its keys are
   * weak, so a reader that is never closed gives its memory back when it is garbage collected.
   */
  private final Map<Object, long[]> reservations;

  MemoryBudget(long limit, Duration idleTimeout, Map<Object, long[]> reservations) {
    this.limit = limit;
    this.idleTimeout = idleTimeout;
    this.reservations = reservations;
  }

  static MemoryBudget ofJvm() {
    return new MemoryBudget(
        Runtime.getRuntime().maxMemory() / 4, IDLE_TIMEOUT, sharedReservations());
  }

  /**
   * Under ADD JAR each Hive session has its own copy of this class, so a static field would not be
   * shared. The JVM's MBean server is shared, so the map is kept there. The MBean consists of JDK
   * classes only, so it keeps no session's class loader alive.
   */
  @SuppressWarnings("unchecked") // Only this method registers the name.
  private static Map<Object, long[]> sharedReservations() {
    try {
      MBeanServer server = ManagementFactory.getPlatformMBeanServer();
      ObjectName name = new ObjectName("hive-ojai:type=MemoryBudget");
      synchronized (server) {
        if (!server.isRegistered(name)) {
          server.registerMBean(
              new StandardMBean(
                  new SimpleImmutableEntry<>("reservations", new WeakHashMap<>()), Map.Entry.class),
              name);
        }
      }
      return (Map<Object, long[]>) server.getAttribute(name, "Value");
    } catch (JMException e) {
      throw new IllegalStateException("Cannot share the memory budget within this JVM", e);
    }
  }

  /** Reserves as much of {@code wanted} as is free, and at least {@code least}. */
  Reservation reserve(long least, long wanted, Runnable heartbeat) throws IOException {
    long deadline = System.nanoTime() + LONGEST_WAIT * idleTimeout.toNanos();
    while (true) {
      synchronized (reservations) {
        long now = System.nanoTime();
        long used = reservations.values().stream().mapToLong(held -> held[BYTES]).sum();
        long active =
            reservations.values().stream()
                .filter(held -> now - held[LAST_USE] < idleTimeout.toNanos())
                .mapToLong(held -> held[BYTES])
                .sum();
        long thread = Thread.currentThread().getId();
        // A thread that has several readers open would wait for itself.
        if (active == 0
            || active + least <= limit
            || now - deadline >= 0
            || reservations.values().stream().anyMatch(held -> held[THREAD] == thread)) {
          Reservation granted = new Reservation(Math.max(least, Math.min(wanted, limit - used)));
          reservations.put(granted, new long[] {granted.bytes, thread, now});
          return granted;
        }
        try {
          reservations.wait(MILLIS_BETWEEN_HEARTBEATS);
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
          throw new InterruptedIOException("interrupted while waiting for memory");
        }
      }
      heartbeat.run();
    }
  }

  /** Memory that is reserved until this is closed. */
  final class Reservation implements Closeable {
    final long bytes;

    private Reservation(long bytes) {
      this.bytes = bytes;
    }

    /** Shows that its holder is making progress, and so is worth waiting for. */
    void touch() {
      synchronized (reservations) {
        long[] held = reservations.get(this);
        if (held != null) {
          held[LAST_USE] = System.nanoTime();
        }
      }
    }

    @Override
    public void close() {
      synchronized (reservations) {
        reservations.remove(this);
        reservations.notifyAll();
      }
    }
  }
}
