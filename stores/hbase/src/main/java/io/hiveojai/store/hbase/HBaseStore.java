package io.hiveojai.store.hbase;

import io.hiveojai.document.schema.Shape;
import io.hiveojai.function.IOFunction;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.LimitedStore;
import io.hiveojai.store.TableDisabledException;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.hbase.commit.CommitStateRow;
import io.hiveojai.store.hbase.connection.HBaseConnector;
import io.hiveojai.store.hbase.layout.HBaseLayout;
import io.hiveojai.store.hbase.layout.HBaseTableNames;
import io.hiveojai.store.hbase.layout.HFileStagingArea;
import io.hiveojai.store.id.IdType;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.NamespaceDescriptor;
import org.apache.hadoop.hbase.NamespaceExistException;
import org.apache.hadoop.hbase.NamespaceNotFoundException;
import org.apache.hadoop.hbase.TableExistsException;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.TableNotEnabledException;
import org.apache.hadoop.hbase.TableNotFoundException;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.security.User;
import org.apache.hadoop.hbase.security.token.TokenUtil;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.Credentials;

/** Creates, finds and drops the document tables of one HBase namespace. */
final class HBaseStore implements LimitedStore {
  private static final int CREATES_TRIED = 20;

  final HBaseConnector connector;
  final Configuration conf;
  private final String namespace;

  HBaseStore(HBaseConnector connector, Configuration conf) {
    this.connector = connector;
    this.conf = conf;
    namespace = connector.address.namespace();
  }

  @Override
  public String uri() {
    return connector.address.toString();
  }

  @Override
  public DocumentCheck newDocumentCheck() {
    return (idType, id, fields) -> {
      String problem = HBaseLayout.problemWithSize(fields.length());
      return problem == null ? null : "it " + problem;
    };
  }

  @Override
  public Optional<DocumentTable> create(
      TablePath path, IdType idType, Map<String, Shape> fields, TableOptions options)
      throws IOException {
    options.refuseFileOptions(path, this);
    options.refuseIndexes(path, this);
    if (open(path).isPresent()) {
      return Optional.empty();
    }
    TableDescriptor table = HBaseLayout.describe(nameOf(path), UUID.randomUUID() + " " + idType);
    try {
      connector.call(withAdmin(admin -> createTable(admin, table, options.splits())));
    } catch (TableExistsException lostTheRace) {
      return Optional.empty();
    } catch (IOException e) {
      throw failure("create", path, e);
    }
    return open(path);
  }

  /** Creates the namespace too if it is absent. Another process may be creating it just now. */
  private TableName createTable(Admin admin, TableDescriptor table, List<byte[]> splits)
      throws IOException {
    for (int tries = 1; ; tries++) {
      try {
        admin.createTable(table, splits.toArray(new byte[0][]));
        return table.getTableName();
      } catch (NamespaceNotFoundException absent) {
        if (tries == CREATES_TRIED) {
          throw absent;
        }
      }
      try {
        admin.createNamespace(NamespaceDescriptor.create(namespace).build());
      } catch (NamespaceExistException anotherIsMakingIt) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
      }
    }
  }

  @Override
  public Optional<DocumentTable> open(TablePath path) throws IOException {
    TableName name = nameOf(path);
    try {
      String identity =
          connector.callPromptly(connection -> CommitStateRow.identify(name, connection));
      return Optional.of(new HBaseTable(this, path, name, identity));
    } catch (TableNotFoundException absent) {
      return Optional.empty();
    } catch (TableNotEnabledException disabled) {
      throw new TableDisabledException(
          path.refusal(
              "open", this, "HBase's table " + name + " is disabled. Enable it, or drop it."));
    } catch (IOException e) {
      throw failure("open", path, e);
    }
  }

  @Override
  public List<TablePath> list() throws IOException {
    List<TablePath> paths = new ArrayList<>();
    try {
      for (TableName name : connector.callPromptly(withAdmin(this::tableNames))) {
        HBaseTableNames.pathOf(name.getQualifierAsString()).ifPresent(paths::add);
      }
    } catch (IOException e) {
      throw new IOException("Cannot list the tables in " + this + ": " + HBaseConnector.reason(e));
    }
    paths.sort(Comparator.comparing(TablePath::toString));
    return paths;
  }

  private TableName[] tableNames(Admin admin) throws IOException {
    return Arrays.asList(admin.listNamespaces()).contains(namespace)
        ? admin.listTableNamesByNamespace(namespace)
        : new TableName[0];
  }

  @Override
  public void drop(TablePath path, UUID uuid) throws IOException {
    TableName name = nameOf(path);
    try {
      TableDescriptor table = connector.callPromptly(withAdmin(admin -> admin.getDescriptor(name)));
      if (HBaseLayout.identityOf(table).startsWith(uuid.toString())) {
        connector.call(withAdmin(admin -> deleteTable(admin, name)));
      }
    } catch (TableNotFoundException gone) {
      // It has been dropped already, but staged files may be left.
    } catch (IOException e) {
      throw failure("drop", path, e);
    }
    new HFileStagingArea(conf, uuid).deleteAll();
  }

  private static TableName deleteTable(Admin admin, TableName name) throws IOException {
    if (admin.isTableEnabled(name)) {
      admin.disableTable(name);
    }
    admin.deleteTable(name);
    return name;
  }

  private static <T> IOFunction<Connection, T> withAdmin(IOFunction<Admin, T> job) {
    return connection -> {
      try (Admin admin = connection.getAdmin()) {
        return job.apply(admin);
      }
    };
  }

  @Override
  public URI uriOf(TablePath path) throws IOException {
    String quorum = String.join(",", connector.address.quorum());
    try {
      return new URI("hbase", quorum, "/" + namespace + path, null, null);
    } catch (URISyntaxException e) {
      throw path.refusal("name", this, e.getReason());
    }
  }

  @Override
  public void prepare(JobConf job) throws IOException {
    connector.address.copySiteTo(job);
    new HFileStagingArea(job, new UUID(0, 0)).addTokens(job);
    if (connector.address.isSecure()) {
      User user = User.getCurrent();
      job.getCredentials().addAll(connector.callPromptly(connection -> tokenOf(user, connection)));
    }
  }

  private static Credentials tokenOf(User user, Connection connection) throws IOException {
    JobConf holder = new JobConf(false);
    try {
      TokenUtil.addTokenForJob(connection, holder, user);
    } catch (InterruptedException e) {
      throw new InterruptedIOException("Cannot obtain a token from HBase: interrupted.");
    }
    return holder.getCredentials();
  }

  private IOException failure(String verb, TablePath path, IOException cause) {
    return HBaseConnector.failure(cause, reason -> path.refusal(verb, this, reason));
  }

  private TableName nameOf(TablePath path) throws IOException {
    String name = HBaseTableNames.of(path);
    if (name.length() > HBaseTableNames.LONGEST) {
      throw path.refusal(
          "name",
          this,
          String.format(
              "its name in HBase would have %s characters, and the limit is %s. Choose a shorter"
                  + " path.",
              name.length(), HBaseTableNames.LONGEST));
    }
    return TableName.valueOf(namespace, name);
  }

  @Override
  public String toString() {
    return uri();
  }
}
