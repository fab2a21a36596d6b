package io.hiveojai.cloud;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One HTTP request, as {@link S3Proxy} has received it. */
public final class Request {
  private static final int END_OF_HEAD = 0x0D0A0D0A;

  private final String head;
  private final byte[] body;

  private Request(String head, byte[] body) {
    this.head = head;
    this.body = body;
  }

  static Request read(InputStream in, OutputStream reply) throws IOException {
    Request start = new Request(readHead(in), new byte[0]);
    if (!start.header("Expect").isEmpty()) {
      reply.write(bytesOf("HTTP/1.1 100 Continue\r\n\r\n"));
    }
    byte[] body = new byte[Integer.parseInt("0" + start.header("Content-Length"))];
    new DataInputStream(in).readFully(body);
    return new Request(start.head, body);
  }

  /** Reads the head of a request or a reply, with the empty line that ends it. */
  static String readHead(InputStream in) throws IOException {
    DataInputStream bytes = new DataInputStream(in);
    ByteArrayOutputStream head = new ByteArrayOutputStream();
    for (int last = 0; last != END_OF_HEAD; head.write(last)) {
      last = last << 8 | bytes.readUnsignedByte();
    }
    return head.toString("ISO-8859-1");
  }

  static byte[] bytesOf(String head) {
    return head.getBytes(StandardCharsets.ISO_8859_1);
  }

  /** Sends it as the only request of a connection. */
  void writeTo(OutputStream server) throws IOException {
    String own = head.replaceAll("(?im)^(Expect|Connection):.*\r\n", "");
    server.write(bytesOf(own.replaceFirst("\r\n", "\r\nConnection: close\r\n")));
    server.write(body);
  }

  /** Empty if it is absent. */
  public String header(String name) {
    Matcher line = Pattern.compile("(?im)^" + name + ": *(.*)$").matcher(head);
    return line.find() ? line.group(1) : "";
  }

  /** The number of bytes in the range that it asks for, or 0 if it has none. */
  public long rangeLength() {
    Matcher range = Pattern.compile("bytes=(\\d+)-(\\d+)").matcher(header("Range"));
    return range.matches()
        ? Long.parseLong(range.group(2)) - Long.parseLong(range.group(1)) + 1
        : 0;
  }

  public boolean isListing() {
    return toString().matches("GET .*[?&]prefix=.*");
  }

  public boolean isWrite() {
    return !head.startsWith("GET ") && !head.startsWith("HEAD ");
  }

  public boolean isConditional() {
    return !header("If-None-Match").isEmpty();
  }

  public boolean isCopy() {
    return !header("x-amz-copy-source").isEmpty();
  }

  /** Whether its path, its query or the keys of a bulk deletion have this text. */
  public boolean concerns(String text) {
    return toString().contains(text)
        || (head.startsWith("POST ") && new String(body, StandardCharsets.UTF_8).contains(text));
  }

  Request withoutBody() {
    return new Request(head, new byte[0]);
  }

  /** Its method and its target. */
  @Override
  public String toString() {
    return head.substring(0, head.indexOf(" HTTP/"));
  }
}
