package io.hiveojai.store.hbase.connection;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.ipc.NettyRpcClientConfigHelper;
import org.apache.hadoop.hbase.security.User;

/** Which HBase a store's URI names, and the settings to reach it with. Immutable. */
public final class HBaseAddress {
  private static final String SITE = "hbase-site.xml";
  private static final String HOST = "[\\w.-]+(?::\\d{1,5})?";
  private static final Pattern FORM =
      Pattern.compile(
          "hbase://(" + HOST + "(?:," + HOST + ")*)?((?:/[\\w.-]+)*)/?(?:\\?namespace=(\\w+))?");

  private final String uri;
  private final String namespace;
  private final Map<String, String> site = siteFile();
  private final Map<String, String> settings = new TreeMap<>(site);

  public HBaseAddress(String uri, Configuration conf) throws IOException {
    Matcher parts = FORM.matcher(uri);
    if (!parts.matches()) {
      throw new IOException(
          "Cannot read the store's URI. Spell it as hbase://zk1,zk2:2181[/znode][?namespace=name],"
              + " or as hbase:// for the cluster in hbase-site.xml.");
    }
    this.uri = uri;
    namespace = parts.group(3) == null ? "default" : parts.group(3);
    for (String prefix : Arrays.asList("hbase.", "zookeeper.")) {
      conf.getPropsWithPrefix(prefix).forEach((name, value) -> settings.put(prefix + name, value));
    }
    if (parts.group(1) != null) {
      String quorum = parts.group(1);
      settings.put(HConstants.ZOOKEEPER_QUORUM, quorum);
      settings.put(
          HConstants.ZOOKEEPER_CLIENT_PORT,
          quorum.contains(":") ? quorum.replaceFirst(".*:(\\d+).*", "$1") : "2181");
      // These settings override the quorum, and the site file may name another cluster in them.
      settings.keySet().removeIf(name -> name.startsWith("hbase.client.zookeeper."));
      settings.remove("hbase.client.registry.impl");
    } else if (!settings.containsKey(HConstants.ZOOKEEPER_QUORUM)) {
      throw new IOException(
          "Cannot open the store "
              + uri
              + ": no hbase-site.xml names a cluster. Put it on the class path or into"
              + " $HBASE_CONF_DIR, or name ZooKeeper, as in hbase://zk1,zk2:2181.");
    }
    if (!parts.group(2).isEmpty()) {
      settings.put(HConstants.ZOOKEEPER_ZNODE_PARENT, parts.group(2));
    }
  }

  private static Map<String, String> siteFile() {
    Configuration file = new Configuration(false);
    file.setClassLoader(HBaseAddress.class.getClassLoader());
    file.addResource(SITE);
    String folder = System.getenv("HBASE_CONF_DIR");
    if (folder != null) {
      file.addResource(new Path(folder, SITE));
    }
    Map<String, String> settings = new HashMap<>();
    file.forEach(setting -> settings.put(setting.getKey(), setting.getValue()));
    return settings;
  }

  public String namespace() {
    return namespace;
  }

  /** Equal for two addresses that can share a connection. */
  Object key() {
    return settings;
  }

  /** ZooKeeper's servers, each as {@code host:port}. */
  public List<String> quorum() {
    String port = settings.getOrDefault(HConstants.ZOOKEEPER_CLIENT_PORT, "2181");
    return Arrays.stream(settings.getOrDefault(HConstants.ZOOKEEPER_QUORUM, "").split(",", -1))
        .map(host -> host.contains(":") ? host.trim() : host.trim() + ":" + port)
        .sorted()
        .collect(Collectors.toList());
  }

  public boolean isSecure() {
    return "kerberos".equalsIgnoreCase(settings.get(User.HBASE_SECURITY_CONF_KEY));
  }

  /**
   * Copies the site file's settings to a job, because worker nodes need not have the file. Secrets
   * are left out, as users can see a job's settings.
   */
  public void copySiteTo(Configuration job) {
    site.forEach(
        (name, value) -> {
          if (name.matches("(hbase|zookeeper)\\.(?!.*(password|keytab|keyprovider\\.param)).*")) {
            job.setIfUnset(name, value);
          }
        });
  }

  Configuration configure(Configuration hadoop) {
    Configuration conf = new Configuration(hadoop);
    conf.setClassLoader(HBaseAddress.class.getClassLoader());
    conf.addResource("hbase-default.xml");
    conf.unset(HConstants.CLIENT_ZOOKEEPER_QUORUM);
    settings.forEach(conf::set);
    conf.setBoolean("hbase.defaults.for.version.skip", true);
    // By default all connections share event loops, whose threads outlive them.
    NettyRpcClientConfigHelper.createEventLoopPerClient(conf);
    return conf;
  }

  @Override
  public String toString() {
    return uri;
  }
}
