package io.hiveojai.cloud;

import com.sun.net.httpserver.HttpExchange;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** One request to a {@link FakeServer}, and its reply. Whatever is absent reads as empty text. */
final class Call {
  final String method;
  final String path;
  final byte[] body;
  private final HttpExchange exchange;

  Call(HttpExchange exchange) throws IOException {
    this.exchange = exchange;
    method = exchange.getRequestMethod();
    path = exchange.getRequestURI().getPath();
    InputStream sent = exchange.getRequestBody();
    InputStream in = header("Content-Encoding").equals("gzip") ? new GZIPInputStream(sent) : sent;
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    byte[] buffer = new byte[8 << 10];
    for (int count; (count = in.read(buffer)) > 0; ) {
      all.write(buffer, 0, count);
    }
    body = all.toByteArray();
  }

  /** The first group of the first match. */
  static String find(String pattern, String text) {
    Matcher match = Pattern.compile(pattern).matcher(text);
    return match.find() ? match.group(1) : "";
  }

  String header(String name) {
    return Objects.toString(exchange.getRequestHeaders().getFirst(name), "");
  }

  String parameter(String name) throws IOException {
    String query = "&" + exchange.getRequestURI().getRawQuery();
    return URLDecoder.decode(find("&" + name + "=([^&]*)", query), "UTF-8");
  }

  Call with(String header, Object value) {
    exchange.getResponseHeaders().set(header, value.toString());
    return this;
  }

  void reply(int status) throws IOException {
    send(status, new byte[0]);
  }

  /** The JSON has apostrophes in place of its quotes. */
  void reply(int status, String json) throws IOException {
    with("Content-Type", "application/json")
        .send(status, json.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
  }

  /** Sends as much of the content as the header Range asks for. */
  void replyWithRangeOf(byte[] content) throws IOException {
    String last = find("-(\\d+)", header("Range"));
    int from = Integer.parseInt("0" + find("=(\\d+)", header("Range")));
    int to =
        last.isEmpty() ? content.length : (int) Math.min(content.length, Long.parseLong(last) + 1);
    if (header("Range").isEmpty()) {
      send(200, content);
    } else if (from >= content.length) {
      reply(416);
    } else {
      with("Content-Range", "bytes " + from + "-" + (to - 1) + "/" + content.length)
          .send(206, Arrays.copyOfRange(content, from, to));
    }
  }

  private void send(int status, byte[] content) throws IOException {
    boolean empty = content.length == 0 || method.equals("HEAD");
    exchange.sendResponseHeaders(status, empty ? -1 : content.length);
    if (!empty) {
      exchange.getResponseBody().write(content);
    }
    exchange.close();
  }
}
