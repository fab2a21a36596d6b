package io.hiveojai.sql;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicInteger;

/** One test's database, folders and sessions. */
public final class Sandbox {
  private static final AtomicInteger COUNT = new AtomicInteger();

  private final SessionPool pool = SessionPool.SHARED;
  private final Deque<Session> sessions = new ArrayDeque<>();
  private final String database = "test_" + COUNT.incrementAndGet();
  private final Path scratch;
  private final Path store;
  private final String storeUri;

  public Sandbox() throws IOException {
    Path folder = SetUp.home().resolve(database);
    scratch = Files.createDirectories(folder.resolve("scratch"));
    store = Files.createDirectories(folder.resolve("store"));
    storeUri = Store.ofThisJvm().newUri(database, store);
  }

  public synchronized Hive connect() {
    Session session = pool.take();
    sessions.push(session);
    Hive hive = new Hive(this, session);
    if (sessions.size() == 1) {
      hive.run("CREATE DATABASE " + database);
    }
    hive.run("USE " + database, "SET ojai.store=" + storeUri);
    if (Store.ofThisJvm() != Store.FILES) {
      hive.run("SET ojai.hbase.staging=" + store, "SET hbase.client.pause=10");
    }
    if (Boolean.getBoolean("harness.bulk")) {
      hive.run("SET ojai.hbase.bulk.bytes=0", "SET ojai.mongodb.inline.bytes=0");
    }
    return hive;
  }

  /** Leaves the database: dropping it takes time, and would run the hooks that are under test. */
  synchronized void close() {
    while (!sessions.isEmpty()) {
      pool.giveBack(sessions.pop());
    }
  }

  String database() {
    return database;
  }

  Path scratch() {
    return scratch;
  }

  Path store() {
    return store;
  }

  String storeUri() {
    return storeUri;
  }
}
