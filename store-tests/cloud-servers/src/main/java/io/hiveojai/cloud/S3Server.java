package io.hiveojai.cloud;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code minio} on the PATH, with one bucket. It ends when the JVM that started it does. */
public final class S3Server implements AutoCloseable {
  /** The resource with Hadoop's settings for a client, which takes its endpoint from a property. */
  public static final String SITE = "s3-test-site.xml";

  public static final String ENDPOINT_PROPERTY = "test.s3.endpoint";
  public static final String BUCKET = "s3a://tables";

  private static final Duration LONGEST_START = Duration.ofMinutes(1);

  private final int port;
  private final Path bucket;
  private final Process shell;
  private final S3Proxy proxy;

  /** Also points {@link #SITE} at this server's {@link #proxy}. */
  public S3Server(Path folder) throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    bucket = Files.createDirectories(folder.resolve("data/tables"));
    Path log = folder.resolve("minio.log");
    // Nothing is written to the shell, so it waits until the pipe from this JVM closes.
    ProcessBuilder minio =
        new ProcessBuilder(
            "sh",
            "-c",
            "exec 3<&0; \"$@\" & server=$!; (read -r _ <&3; kill -9 $server) & wait $server",
            "sh",
            "minio",
            "server",
            "--address=127.0.0.1:" + port,
            "--certs-dir=" + folder.resolve("certs"),
            folder.resolve("data").toString());
    Map<String, String> settings = minio.environment();
    settings.put("MINIO_ROOT_USER", "test-user");
    settings.put("MINIO_ROOT_PASSWORD", "test-password");
    settings.put("MINIO_BROWSER", "off");
    settings.put("MINIO_UPDATE", "off");
    settings.put("MINIO_API_ODIRECT", "off");
    settings.put(
        "MINIO_KMS_SECRET_KEY", "test-key:" + Base64.getEncoder().encodeToString(new byte[32]));
    shell = minio.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    awaitStart(log);
    proxy = new S3Proxy(port);
    System.setProperty(ENDPOINT_PROPERTY, proxy.endpoint());
    System.setProperty("com.amazonaws.sdk.disableEc2Metadata", "true");
    System.setProperty("aws.disableEc2Metadata", "true");
  }

  public S3Proxy proxy() {
    return proxy;
  }

  /** The endpoint that is not behind the proxy. */
  public String endpoint() {
    return "http://127.0.0.1:" + port;
  }

  /** The keys of the objects in a folder of the bucket, without the markers of empty folders. */
  public List<String> objectsIn(String folder) throws IOException {
    Path start = Files.createDirectories(bucket.resolve(folder));
    try (Stream<Path> files = Files.walk(start)) {
      return files
          .filter(file -> file.endsWith("xl.meta"))
          .map(file -> start.relativize(file.getParent()).toString())
          .filter(key -> !key.endsWith("__XLDIR__"))
          .sorted()
          .collect(Collectors.toList());
    }
  }

  @Override
  public void close() throws IOException {
    proxy.close();
    shell.getOutputStream().close();
    try {
      shell.waitFor();
    } catch (InterruptedException e) {
      throw new InterruptedIOException();
    }
  }

  private void awaitStart(Path log) throws IOException {
    long start = System.nanoTime();
    while (!isReady()) {
      if (!shell.isAlive() || System.nanoTime() - start > LONGEST_START.toNanos()) {
        throw new IOException(
            "Cannot start minio: " + new String(Files.readAllBytes(log), StandardCharsets.UTF_8));
      }
      S3Proxy.sleep(Duration.ofMillis(50));
    }
  }

  private boolean isReady() {
    try {
      URI health = URI.create(endpoint() + "/minio/health/cluster");
      return ((HttpURLConnection) health.toURL().openConnection()).getResponseCode() == 200;
    } catch (IOException notYet) {
      return false;
    }
  }
}
