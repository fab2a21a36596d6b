package io.hiveojai.store.mongodb;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import io.hiveojai.sql.stores.MongoServer;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.provider.Stores;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.KeyStore;
import java.security.PrivilegedExceptionAction;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.alias.CredentialProvider;
import org.apache.hadoop.security.alias.CredentialProviderFactory;
import org.bson.BsonDocument;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server that takes only TLS, and only users with a password. */
class SecurityIT {
  private static final String PASSWORD = "p@ss w:rd/%";
  private static final TablePath PATH = TablePath.parse("/t");

  @Test
  void aPasswordComesFromTheProviderAndReachesTasksAsASecret() throws Exception {
    Path folder = Server.newFolder();
    Path certificate = writeCertificate(folder);
    try (MongoServer server =
        new MongoServer(
            folder,
            "--auth",
            "--tlsMode=preferTLS",
            "--tlsCertificateKeyFile=" + certificate,
            "--tlsCAFile=" + certificate,
            "--tlsAllowConnectionsWithoutCertificates")) {
      try (MongoClient first = MongoClients.create(server.uri());
          MongoClient admin = MongoClients.create(server.uri().replace("//", "//root:root@"))) {
        first
            .getDatabase("admin")
            .runCommand(BsonDocument.parse("{createUser: 'root', pwd: 'root', roles: ['root']}"));
        admin
            .getDatabase("admin")
            .runCommand(
                BsonDocument.parse(
                    "{createUser: 'ada', pwd: '"
                        + PASSWORD
                        + "', roles: [{role: 'readWrite', db: 'shop'}]}"));
      }
      String host = server.uri().substring("mongodb://".length());
      String untrusting =
          "mongodb://ada@" + host + "/shop?authSource=admin&tls=true&serverSelectionTimeoutMS=2000";
      String uri =
          untrusting.replace("2000", "20000") + "&tlsCAFile=" + folder.resolve("authority.pem");
      JobConf job = new JobConf();
      assertThatThrownBy(() -> Stores.open(uri, job))
          .hasMessageContaining("hadoop credential create mongodb.ada@" + host);
      assertThatThrownBy(() -> Stores.open(uri + "&proxyHost=127.0.0.1", job))
          .hasMessageContaining("Leave out proxyHost");
      job.set(
          CredentialProviderFactory.CREDENTIAL_PROVIDER_PATH,
          "localjceks://file" + folder.resolve("secrets.jceks"));
      CredentialProvider provider = CredentialProviderFactory.getProviders(job).get(0);
      provider.createCredentialEntry("mongodb.ada@" + host, PASSWORD.toCharArray());
      provider.flush();

      DocumentStore store = Stores.open(uri, job);
      new Documents(
              store.create(PATH, IdType.STRING, Map.of(), TableOptions.DEFAULT).orElseThrow(),
              Map.of())
          .write(CommitMode.OVERWRITE, List.of(map("_id", "a")));
      store.prepare(job);

      UserGroupInformation task = UserGroupInformation.createRemoteUser("task");
      task.addCredentials(job.getCredentials());
      assertThat(
              task.doAs(
                  (PrivilegedExceptionAction<Object>)
                      () -> Stores.open(uri, new Configuration()).list()))
          .isEqualTo(List.of(PATH));
      assertThatThrownBy(() -> Stores.open(untrusting, job).list())
          .hasMessageContainingAll("cannot be reached", "certification path");
      assertThatThrownBy(() -> Stores.open(uri.replace("=admin", "=shop"), job).list())
          .hasMessageContaining("refused the login");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ada:s3cret@127.0.0.1/shop",
        "127.0.0.1/shop?proxyPassword=s3cret",
        "ada:s3/cret@127.0.0.1/shop"
      })
  void aPasswordInTheUriIsRefusedWithoutShowingIt(String rest) {
    assertThatThrownBy(() -> Stores.open("mongodb://" + rest, new Configuration()))
        .hasMessageContaining("credential provider")
        .hasMessageNotContaining("s3");
  }

  /** Returns a file with a self-signed certificate and its key; authority.pem lacks the key. */
  private static Path writeCertificate(Path folder) throws Exception {
    Path keys = folder.resolve("keys.p12");
    String options =
        "-genkeypair -keyalg RSA -alias s -dname CN=test -ext san=ip:127.0.0.1 -ext bc:c -storepass"
            + " secret -keystore";
    ProcessBuilder keytool = new ProcessBuilder(System.getProperty("java.home") + "/bin/keytool");
    keytool.command().addAll(List.of(options.split(" ")));
    keytool.command().add(keys.toString());
    assertThat(keytool.start().waitFor()).isZero();
    KeyStore store = KeyStore.getInstance(keys.toFile(), "secret".toCharArray());
    Path both =
        Files.writeString(
            folder.resolve("server.pem"),
            pem("CERTIFICATE", store.getCertificate("s").getEncoded()));
    Files.copy(both, folder.resolve("authority.pem"));
    return Files.writeString(
        both,
        pem("PRIVATE KEY", store.getKey("s", "secret".toCharArray()).getEncoded()),
        StandardOpenOption.APPEND);
  }

  private static String pem(String kind, byte[] bytes) {
    return "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
        .formatted(kind, Base64.getMimeEncoder().encodeToString(bytes));
  }
}
