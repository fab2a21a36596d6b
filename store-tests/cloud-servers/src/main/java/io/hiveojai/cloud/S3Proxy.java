package io.hiveojai.cloud;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/**
 * Passes HTTP requests to a server on loopback, and shows each to the rules that a test has set.
 */
public final class S3Proxy {
  private static final String EMPTY_MD5 = "d41d8cd98f00b204e9800998ecf8427e";

  private final int serverPort;
  private final ServerSocket listener;
  private final List<Function<Request, Fate>> rules = new CopyOnWriteArrayList<>();
  private final Queue<Request> late = new ConcurrentLinkedQueue<>();
  private volatile Duration delay = Duration.ZERO;

  /** Work during which requests are watched. */
  public interface Work {
    void run() throws Exception;
  }

  S3Proxy(int serverPort) throws IOException {
    this.serverPort = serverPort;
    listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    inBackground(
        () -> {
          while (true) {
            Socket client = listener.accept();
            inBackground(() -> serve(client));
          }
        });
  }

  public String endpoint() {
    return "http://127.0.0.1:" + listener.getLocalPort();
  }

  /** Holds every request back for this long. */
  public void delay(Duration each) {
    delay = each;
  }

  /** Applies a rule while the work runs. Other threads may apply theirs meanwhile. */
  public void during(Function<Request, Fate> rule, Work work) throws Exception {
    rules.add(rule);
    try {
      work.run();
    } finally {
      rules.remove(rule);
    }
  }

  public List<Request> requestsOf(Work work) throws Exception {
    Queue<Request> seen = new ConcurrentLinkedQueue<>();
    during(
        request -> {
          seen.add(request.withoutBody());
          return Fate.PASSED;
        },
        work);
    return new ArrayList<>(seen);
  }

  public void deliverLate() throws IOException {
    for (Request request; (request = late.poll()) != null; ) {
      try {
        forward(request, new ByteArrayOutputStream());
      } catch (SocketException refusedBeforeItsBodyWasRead) {
        // The server does so if it knows the answer, as for a condition that fails.
      }
    }
  }

  void close() throws IOException {
    listener.close();
  }

  static void sleep(Duration time) throws IOException {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      throw new InterruptedIOException();
    }
  }

  private void serve(Socket connection) throws IOException {
    try (Socket client = connection) {
      client.setTcpNoDelay(true);
      InputStream in = new BufferedInputStream(client.getInputStream());
      OutputStream out = client.getOutputStream();
      for (boolean open = true; open; ) {
        open = answer(Request.read(in, out), out);
      }
    }
  }

  /** Returns false if the connection is to break. */
  private boolean answer(Request request, OutputStream client) throws IOException {
    sleep(delay);
    Fate fate = Fate.PASSED;
    for (Function<Request, Fate> rule : rules) {
      Fate own = rule.apply(request);
      fate = own == Fate.PASSED ? fate : own;
    }
    ByteArrayOutputStream held = new ByteArrayOutputStream();
    switch (fate) {
      case PASSED:
        forward(request, client);
        return true;
      case LOST:
        return false;
      case REPLY_LOST:
        forward(request, held);
        return false;
      case REPLY_CUT:
        forward(request, held);
        client.write(held.toByteArray(), 0, held.size() - 1);
        return false;
      case LATE:
        late.add(request);
        return false;
      case THROTTLED:
        return refuse(request, "503 Slow Down", "SlowDown", client);
      case CONFLICTING:
        return refuse(request, "409 Conflict", "ConditionalRequestConflict", client);
      case DENIED:
        return refuse(request, "403 Forbidden", "AccessDenied", client);
      case ACCEPTED:
        String etag = "ETag: \"" + EMPTY_MD5 + "\"";
        client.write(
            Request.bytesOf("HTTP/1.1 200 OK\r\n" + etag + "\r\nContent-Length: 0\r\n\r\n"));
        return true;
      default:
        throw new AssertionError(fate);
    }
  }

  private static boolean refuse(Request request, String status, String code, OutputStream client)
      throws IOException {
    String body =
        request.toString().startsWith("HEAD ")
            ? ""
            : "<Error><Code>" + code + "</Code><Message>" + status + "</Message></Error>";
    client.write(
        Request.bytesOf(
            "HTTP/1.1 " + status + "\r\nContent-Length: " + body.length() + "\r\n\r\n" + body));
    return true;
  }

  private void forward(Request request, OutputStream client) throws IOException {
    try (Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
      server.setTcpNoDelay(true);
      request.writeTo(server.getOutputStream());
      InputStream reply = new BufferedInputStream(server.getInputStream());
      client.write(
          Request.bytesOf(Request.readHead(reply).replaceAll("(?im)^Connection:.*\r\n", "")));
      byte[] buffer = new byte[64 << 10];
      for (int count; (count = reply.read(buffer)) > 0; ) {
        client.write(buffer, 0, count);
      }
    }
  }

  private static void inBackground(Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException closed) {
                // Either side may end a connection at any time.
              } catch (Exception e) {
                throw new IllegalStateException(e);
              }
            },
            "s3-proxy");
    thread.setDaemon(true);
    thread.start();
  }
}
