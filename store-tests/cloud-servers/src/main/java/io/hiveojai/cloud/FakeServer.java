package io.hiveojai.cloud;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A server for a cloud's real connector. It answers one request at a time, so each is atomic. */
public abstract class FakeServer implements AutoCloseable {
  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private final HttpServer http;

  static {
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  FakeServer() throws IOException {
    http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 100);
    http.createContext("/", exchange -> answer(new Call(exchange)));
    http.setExecutor(thread);
    http.start();
  }

  /** Hadoop's settings for a client. They keep it from asking any other host for credentials. */
  public abstract Map<String, String> settings();

  abstract void answer(Call call) throws IOException;

  final String address() {
    return "127.0.0.1:" + http.getAddress().getPort();
  }

  @Override
  public final void close() {
    http.stop(0);
    thread.shutdown();
  }
}
