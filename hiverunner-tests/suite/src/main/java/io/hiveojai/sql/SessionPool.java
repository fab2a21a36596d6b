package io.hiveojai.sql;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/**
 * The JVM's one server and its idle sessions. A new session must load the plug-in and start Tez.
 */
final class SessionPool {
  static final SessionPool SHARED = new SessionPool();

  private final Deque<Session> idle = new ArrayDeque<>();
  private final Server server;

  private SessionPool() {
    empty(SetUp.home());
    server = ServiceLoader.load(Server.class).iterator().next();
  }

  Server server() {
    return server;
  }

  synchronized Session take() {
    return idle.isEmpty() ? server.connect() : idle.pop();
  }

  /** A session that is stuck in a statement is never handed out again. */
  void giveBack(Session session) {
    Patience.await(session.reset(), "the session's last statement");
    synchronized (this) {
      idle.push(session);
    }
  }

  // At the start and not the end, so that a failed run's files can be examined.
  private static void empty(Path folder) {
    try (Stream<Path> tree = Files.walk(folder)) {
      for (Path path : tree.skip(1).sorted(Comparator.reverseOrder()).toArray(Path[]::new)) {
        Files.delete(path);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot empty " + folder, e);
    }
  }
}
