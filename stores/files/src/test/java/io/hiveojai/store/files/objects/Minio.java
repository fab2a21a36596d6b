package io.hiveojai.store.files.objects;

import io.hiveojai.cloud.S3Proxy;
import io.hiveojai.cloud.S3Server;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.provider.Stores;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;

/** The S3 server of this JVM's tests, and clients of it. */
final class Minio {
  static final S3Server SERVER = start();
  static final S3Proxy PROXY = SERVER.proxy();

  /** Its requests pass the proxy. */
  static final Client WATCHED = new Client(PROXY.endpoint(), Map.of());

  /** Shares no cache with {@link #WATCHED}, and so stands for another process. */
  static final Client OTHER = new Client(SERVER.endpoint(), Map.of());

  private Minio() {}

  /** The name of an empty folder. It is the same when it is escaped in a query. */
  static String newFolder() {
    return "store" + UUID.randomUUID();
  }

  private static S3Server start() {
    try {
      return new S3Server(Files.createTempDirectory(Path.of("target").toAbsolutePath(), "minio"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Has a user of its own, because Hadoop keeps one file system for each user and bucket. */
  static final class Client {
    final Configuration conf = new Configuration();
    private final UserGroupInformation user = UserGroupInformation.createRemoteUser("client");

    Client(String endpoint, Map<String, String> settings) {
      conf.addResource(S3Server.SITE);
      conf.set("fs.s3a.endpoint", endpoint);
      // An outage should cost a test no time.
      conf.set("fs.s3a.attempts.maximum", "0");
      conf.set("fs.s3a.retry.limit", "2");
      conf.set("fs.s3a.retry.interval", "1ms");
      conf.set("fs.s3a.retry.throttle.interval", "1ms");
      settings.forEach(conf::set);
    }

    DocumentStore store(String folder) throws IOException {
      return storeAt(S3Server.BUCKET + "/" + folder);
    }

    DocumentStore storeAt(String uri) throws IOException {
      try {
        return user.doAs((PrivilegedExceptionAction<DocumentStore>) () -> Stores.open(uri, conf));
      } catch (InterruptedException e) {
        throw new IOException(e);
      }
    }
  }
}
