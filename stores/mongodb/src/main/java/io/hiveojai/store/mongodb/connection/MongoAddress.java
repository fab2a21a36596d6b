package io.hiveojai.store.mongodb.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.WriteConcern;
import io.hiveojai.document.FieldNames;
import io.hiveojai.store.provider.Stores;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** A store's parsed URI: the hosts, the database, and how to log in. Immutable. */
public final class MongoAddress {
  private static final Pattern FORM =
      Pattern.compile("(mongodb(?:\\+srv)?://)(?:([^/@]+)@)?([^/@?]+)/([^/?@]+)(?:\\?(.*))?");
  private static final String CA_FILE = "tlscafile";
  private static final long SECONDS_TO_REACH = 5;

  private final String uri;
  private final String scheme;
  private final @Nullable String user;
  private final String hosts;
  private final String database;
  private final Map<String, String> options = new HashMap<>();
  private final @Nullable String password;

  public MongoAddress(String uri, Configuration conf) throws IOException {
    Matcher parts = FORM.matcher(uri);
    if (Stores.holdsPassword(uri)) {
      throw new IOException(
          "Cannot open the store: its URI holds a password. " + Stores.PASSWORD_REMEDY);
    }
    if (!parts.matches()) {
      throw new IOException(
          "Cannot read the store's URI, which must name a database:"
              + " mongodb://[user@]host:27017/database[?options].");
    }
    this.uri = uri;
    scheme = parts.group(1);
    user = parts.group(2);
    hosts = parts.group(3);
    for (String option : Objects.toString(parts.group(5), "").split("[&;]", -1)) {
      String[] sides = option.split("=", 2);
      options.put(FieldNames.fold(sides[0]), sides.length == 1 ? "" : sides[1]);
    }
    if (options.containsKey("tlscertificatekeyfile")) {
      throw refusal(
          "the Java driver takes a client's certificate from the JVM's javax.net.ssl.keyStore."
              + " Leave out tlsCertificateKeyFile.");
    }
    boolean needsPassword =
        user != null
            && !options.getOrDefault("authmechanism", "").matches("(?i)GSSAPI|MONGODB-(X509|OIDC)");
    if (needsPassword && options.containsKey("proxyhost")) {
      throw refusal("a proxy could read the password. Leave out proxyHost.");
    }
    try {
      // The driver's errors may quote the URI, so it is validated with a dummy password.
      database = Objects.requireNonNull(parse(needsPassword ? "x" : null).getDatabase());
    } catch (IllegalArgumentException e) {
      throw refusal(e.getMessage());
    }
    password = needsPassword ? findPassword(conf) : null;
  }

  /**
   * The password's alias. It includes the hosts, so that no table can send the password elsewhere.
   */
  private String alias() {
    return FieldNames.fold("mongodb." + user + "@" + hosts);
  }

  private String findPassword(Configuration conf) throws IOException {
    byte[] shipped =
        UserGroupInformation.getCurrentUser().getCredentials().getSecretKey(new Text(alias()));
    char[] provided = shipped == null ? conf.getPasswordFromCredentialProviders(alias()) : null;
    if (shipped == null && provided == null) {
      throw refusal(
          "no credential provider has the user's password. Run 'hadoop credential create "
              + alias()
              + " -provider URI', and name that URI in hadoop.security.credential.provider.path.");
    }
    return shipped == null ? new String(provided) : new String(shipped, UTF_8);
  }

  /** Adds the password to the job's secrets, because its tasks may not reach the provider. */
  public void addPassword(JobConf job) {
    if (password != null) {
      job.getCredentials().addSecretKey(new Text(alias()), password.getBytes(UTF_8));
    }
  }

  public String hosts() {
    return hosts;
  }

  public String database() {
    return database;
  }

  /** Equal for two addresses that can share a client. */
  Object key() {
    return Arrays.asList(scheme, user, hosts, user == null ? "" : database, options, password);
  }

  MongoClientSettings settings() throws IOException {
    ConnectionString named = parse(password);
    MongoClientSettings.Builder settings =
        MongoClientSettings.builder()
            .applicationName("hive-ojai")
            .writeConcern(WriteConcern.MAJORITY)
            .applyToClusterSettings(
                cluster -> cluster.serverSelectionTimeout(SECONDS_TO_REACH, TimeUnit.SECONDS))
            .applyConnectionString(named);
    String caFile = options.get(CA_FILE);
    if (caFile != null) {
      SSLContext context = trusting(URLDecoder.decode(caFile, "UTF-8"));
      settings.applyToSslSettings(tls -> tls.enabled(true).context(context));
    }
    return settings.build();
  }

  private ConnectionString parse(@Nullable String secret) throws IOException {
    String login =
        secret == null ? user : user + ":" + URLEncoder.encode(secret, "UTF-8").replace("+", "%20");
    return new ConnectionString(
        scheme
            + (user == null ? "" : login + "@")
            + uri.substring(uri.indexOf(hosts + "/", scheme.length())));
  }

  /** Implements tlsCAFile, which the Java driver ignores although MongoDB's others obey it. */
  private SSLContext trusting(String file) throws IOException {
    try (InputStream pem = Files.newInputStream(Paths.get(file))) {
      KeyStore authorities = KeyStore.getInstance(KeyStore.getDefaultType());
      authorities.load(null);
      for (Certificate certificate :
          CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
        authorities.setCertificateEntry("ca" + authorities.size(), certificate);
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(authorities);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (GeneralSecurityException | IOException e) {
      throw new IOException("its tlsCAFile " + file + " is no readable file of certificates.");
    }
  }

  private IOException refusal(@Nullable String reason) {
    return new IOException("Cannot open the store " + this + ": " + reason);
  }

  @Override
  public String toString() {
    return uri;
  }
}
