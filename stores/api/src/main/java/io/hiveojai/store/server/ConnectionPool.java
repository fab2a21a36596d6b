package io.hiveojai.store.server;

import io.hiveojai.function.IOSupplier;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Shares connections among all that use the same server with the same settings, as the same user.
 *
 * @param <C> a connection that many threads may use
 */
public final class ConnectionPool<C extends Closeable> {
  private static final Logger LOG = LoggerFactory.getLogger(ConnectionPool.class);

  private final Map<Object, Slot> slots = new HashMap<>();

  public Loan borrow(Object key, IOSupplier<C> opener) throws IOException {
    Loan loan;
    synchronized (this) {
      loan = new Loan(slots.computeIfAbsent(key, absent -> new Slot()));
      loan.slot.users++;
    }
    try {
      loan.slot.open(opener);
      return loan;
    } catch (IOException | RuntimeException | Error e) {
      loan.close();
      throw e;
    }
  }

  /** Returns whether any connection is left. */
  public boolean closeUnusedFor(Duration time) {
    List<Slot> unused = new ArrayList<>();
    boolean left;
    synchronized (this) {
      for (Slot slot : slots.values()) {
        if (slot.users == 0 && System.nanoTime() - slot.lastUsed >= time.toNanos()) {
          unused.add(slot);
        }
      }
      slots.values().removeAll(unused);
      left = !slots.isEmpty();
    }
    unused.forEach(Slot::close);
    return left;
  }

  /** Keeps a connection open until it is closed. */
  public final class Loan implements AutoCloseable {
    private final Slot slot;
    private boolean returned;

    private Loan(Slot slot) {
      this.slot = slot;
    }

    public C get() {
      return Objects.requireNonNull(slot.connection);
    }

    @Override
    public void close() {
      synchronized (ConnectionPool.this) {
        slot.users -= returned ? 0 : 1;
        slot.lastUsed = System.nanoTime();
        returned = true;
      }
    }
  }

  private final class Slot {
    private volatile @Nullable C connection;
    private int users;
    private long lastUsed;

    synchronized void open(IOSupplier<C> opener) throws IOException {
      if (connection == null) {
        connection = opener.get();
      }
    }

    void close() {
      try (C last = connection) {
        connection = null;
      } catch (IOException | RuntimeException e) {
        LOG.warn("Cannot close a connection.", e);
      }
    }
  }
}
