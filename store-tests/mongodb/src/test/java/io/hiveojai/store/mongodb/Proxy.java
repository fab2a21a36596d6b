package io.hiveojai.store.mongodb;

import com.mongodb.client.MongoDatabase;
import io.hiveojai.store.io.BackgroundTask;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/** Stands between a client and a server on loopback, so that a test can act between commands. */
final class Proxy implements AutoCloseable {
  private static final int OP_MSG = 2013;
  private static final int OPCODE_AT = 12;
  private static final int COMMAND_AT = 21;
  private static final Set<String> WRITES = Set.of("insert", "update", "delete", "findAndModify");

  /** What becomes of a command. */
  enum Fate {
    PASS,
    LOSE_REQUEST,
    LOSE_REPLY
  }

  interface Hook {
    /** The command waits until this returns. */
    Fate on(BsonDocument command) throws Exception;
  }

  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final int serverPort;
  private volatile Hook hook = command -> Fate.PASS;
  private volatile @Nullable Throwable failure;

  Proxy(int serverPort) throws IOException {
    this.serverPort = serverPort;
    start(
        () -> {
          while (true) {
            Socket client = listener.accept();
            start(() -> serve(client));
          }
        });
  }

  /** Whether a command writes to the collection, also through $merge or $out. */
  static boolean writes(BsonDocument command, String collection) {
    String name = command.getFirstKey();
    if (name.equals("aggregate")) {
      BsonArray stages = command.getArray("pipeline");
      return stages
          .get(stages.size() - 1)
          .asDocument()
          .toJson()
          .matches("..\\$(merge|out).*\"" + collection + "\".*");
    }
    return WRITES.contains(name) && command.getString(name).getValue().equals(collection);
  }

  String uriOf(MongoDatabase database) {
    return "mongodb://127.0.0.1:%s/%s?directConnection=true&retryWrites=false"
        .formatted(listener.getLocalPort(), database.getName());
  }

  void setHook(Hook next) {
    hook = next;
  }

  private void serve(Socket client) throws IOException {
    try (client;
        Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      AtomicBoolean losesReply = new AtomicBoolean();
      start(
          () -> {
            try (client) {
              for (byte[] reply = read(server); !losesReply.get(); reply = read(server)) {
                client.getOutputStream().write(reply);
              }
            }
          });
      for (byte[] request = read(client); ; request = read(client)) {
        Fate fate = fateOf(request);
        if (fate == Fate.LOSE_REQUEST) {
          return;
        }
        losesReply.set(fate == Fate.LOSE_REPLY);
        server.getOutputStream().write(request);
      }
    }
  }

  private Fate fateOf(byte[] request) {
    ByteBuffer numbers = ByteBuffer.wrap(request).order(ByteOrder.LITTLE_ENDIAN);
    if (numbers.getInt(OPCODE_AT) != OP_MSG) {
      return Fate.PASS;
    }
    try {
      return hook.on(new RawBsonDocument(request, COMMAND_AT, numbers.getInt(COMMAND_AT)));
    } catch (Exception | AssertionError e) {
      failure = e;
      return Fate.PASS;
    }
  }

  private static byte[] read(Socket socket) throws IOException {
    DataInputStream in = new DataInputStream(socket.getInputStream());
    int length = Integer.reverseBytes(in.readInt());
    byte[] message = ByteBuffer.allocate(length).putInt(Integer.reverseBytes(length)).array();
    in.readFully(message, Integer.BYTES, length - Integer.BYTES);
    return message;
  }

  private interface Loop {
    void run() throws IOException;
  }

  private static void start(Loop loop) {
    // A loop ends with an exception when its socket is closed.
    new BackgroundTask<>(
        "test proxy",
        () -> {
          loop.run();
          return loop;
        });
  }

  @Override
  public void close() throws IOException {
    listener.close();
    if (failure != null) {
      throw new AssertionError("The test's hook failed.", failure);
    }
  }
}
