package io.hiveojai.store.hbase.connection;

import io.hiveojai.function.IOFunction;
import io.hiveojai.function.IOSupplier;
import io.hiveojai.store.io.BackgroundTask;
import io.hiveojai.store.server.ConnectionPool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.CompatibilitySingletonFactory;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.RetriesExhaustedWithDetailsException;
import org.apache.hadoop.hbase.regionserver.MetricsRegionServerSourceFactory;
import org.apache.hadoop.hbase.security.UserProvider;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.security.UserGroupInformation;

/** Lends pooled connections to one HBase cluster, as the user who opened the store. */
public final class HBaseConnector {
  private static final String TIMEOUT = "ojai.hbase.timeout";
  private static final int SOCKET_MILLIS = 3000;

  public final HBaseAddress address;
  private final Configuration conf;
  private final ConnectionPool<Connection> pool;
  private final UserGroupInformation user = UserGroupInformation.getCurrentUser();
  private final Object key;

  public HBaseConnector(HBaseAddress address, Configuration conf, ConnectionPool<Connection> pool)
      throws IOException {
    this.address = address;
    this.conf = conf;
    this.pool = pool;
    key = Arrays.asList(address.key(), user);
  }

  public ConnectionPool<Connection>.Loan borrow() throws IOException {
    return pool.borrow(key, () -> inOwnLoader(this::connect));
  }

  public <T> T call(IOFunction<Connection, T> job) throws IOException {
    try (ConnectionPool<Connection>.Loan loan = borrow()) {
      return inOwnLoader(() -> job.apply(loan.get()));
    }
  }

  /**
   * As {@link #call}, with a time limit, for a statement's first contact with HBase. The client
   * retries for minutes, which suits a running statement but would hide a wrong URI.
   */
  public <T> T callPromptly(IOFunction<Connection, T> job) throws IOException {
    long seconds = conf.getTimeDuration(TIMEOUT, 15, TimeUnit.SECONDS);
    borrow().close();
    return new BackgroundTask<>("contact", () -> call(job))
        .await(Duration.ofSeconds(seconds))
        .orElseThrow(
            () ->
                new IOException(
                    "HBase did not answer within "
                        + seconds
                        + " seconds. Check that it runs, and that any path in the URI is its znode;"
                        + " a namespace is given as ?namespace=name. Or raise "
                        + TIMEOUT
                        + "."));
  }

  /** Runs work with the add-on's class loader as the thread's, where HBase finds its services. */
  public static <T> T inOwnLoader(IOSupplier<T> work) throws IOException {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(HBaseConnector.class.getClassLoader());
    try {
      return work.get();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  private Connection connect() throws IOException {
    requireQuorum();
    Configuration settings = address.configure(conf);
    settings.setIfUnset("zookeeper.recovery.retry", "2");
    // HBase caches this factory on first use. That could be under a task's class loader, which
    // cannot see it, so load it now.
    CompatibilitySingletonFactory.getInstance(MetricsRegionServerSourceFactory.class);
    return ConnectionFactory.createConnection(
        settings, UserProvider.instantiate(settings).create(user));
  }

  /** Fails at once if no ZooKeeper server accepts a connection. HBase's client would retry. */
  private void requireQuorum() throws IOException {
    List<String> failures = new ArrayList<>();
    for (String server : address.quorum()) {
      try (Socket socket = new Socket()) {
        socket.connect(NetUtils.createSocketAddr(server), SOCKET_MILLIS);
        return;
      } catch (IOException | IllegalArgumentException e) {
        String reason = e instanceof UnknownHostException ? "unknown host" : e.getMessage();
        failures.add(server + " (" + reason + ")");
      }
    }
    throw new IOException("ZooKeeper cannot be reached at " + String.join(", ", failures) + ".");
  }

  /**
   * HBase's client wraps even an OutOfMemoryError in an exception, from which our callers would try
   * to recover. This throws the error itself.
   */
  public static void rethrowOutOfMemory(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError) {
        throw (OutOfMemoryError) cause;
      }
    }
  }

  /** The first line of the root cause. HBase's messages also hold stack traces and every retry. */
  public static String reason(Throwable failure) {
    Throwable cause =
        failure instanceof RetriesExhaustedWithDetailsException
                && ((RetriesExhaustedWithDetailsException) failure).getNumExceptions() > 0
            ? ((RetriesExhaustedWithDetailsException) failure).getCause(0)
            : failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    return Objects.toString(cause.getMessage(), cause.toString()).split("\\R", 2)[0];
  }

  /**
   * Keeps HBase's exception as suppressed, because Hive's clients show only the innermost cause.
   */
  public static IOException failure(IOException cause, Function<String, IOException> refusal) {
    rethrowOutOfMemory(cause);
    IOException failure = refusal.apply(reason(cause));
    failure.addSuppressed(cause);
    return failure;
  }
}
