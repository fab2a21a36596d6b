package io.hiveojai.store.hbase;

import io.hiveojai.document.schema.Shape;
import io.hiveojai.store.DocumentTable;
import io.hiveojai.store.LimitedStore;
import io.hiveojai.store.TableDisabledException;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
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

  final Link link;
  final Configuration conf;

  HBaseStore(Link link, Configuration conf) {
    this.link = link;
    this.conf = conf;
  }

  @Override
  public String uri() {
    return link.address.toString();
  }

  @Override
  public DocumentCheck newDocumentCheck() {
    return (idType, id, fields) -> {
      String problem = Layout.problemWithSize(fields.length());
      return problem == null ? null : "it " + problem;
    };
  }

  @Override
  public Optional<DocumentTable> create(
      TablePath path, IdType idType, Map<String, Shape> fields, TableOptions options)
      throws IOException {
    options.refuseFileOptions(path, this);
    if (open(path).isPresent()) {
      return Optional.empty();
    }
    TableDescriptor table = Layout.describe(nameOf(path), UUID.randomUUID() + " " + idType);
    try {
      link.call(connection -> make(table, options.splits(), connection));
    } catch (TableExistsException lostTheRace) {
      return Optional.empty();
    } catch (IOException e) {
      throw failure("create", path, e);
    }
    return open(path);
  }

  private Admin make(TableDescriptor table, List<byte[]> splits, Connection connection)
      throws IOException {
    try (Admin admin = connection.getAdmin()) {
      for (int tries = 1; ; tries++) {
        try {
          if (splits.isEmpty()) {
            admin.createTable(table);
          } else {
            admin.createTable(table, splits.toArray(new byte[0][]));
          }
          return admin;
        } catch (NamespaceNotFoundException absent) {
          if (tries == CREATES_TRIED) {
            throw absent;
          }
          makeNamespace(admin);
        }
      }
    }
  }

  private void makeNamespace(Admin admin) throws IOException {
    try {
      admin.createNamespace(NamespaceDescriptor.create(link.address.namespace()).build());
    } catch (NamespaceExistException anotherIsMakingIt) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
    }
  }

  private boolean hasNamespace(Admin admin) throws IOException {
    return Arrays.asList(admin.listNamespaces()).contains(link.address.namespace());
  }

  @Override
  public Optional<DocumentTable> open(TablePath path) throws IOException {
    TableName name = nameOf(path);
    try {
      return Optional.of(
          new HBaseTable(
              this,
              path,
              name,
              link.callPromptly(connection -> HeadRow.identify(name, connection))));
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
      for (TableName name : link.callPromptly(this::names)) {
        TableNames.pathOf(name.getQualifierAsString()).ifPresent(paths::add);
      }
    } catch (IOException e) {
      throw new IOException("Cannot list the tables in " + this + ": " + Link.reason(e));
    }
    paths.sort(Comparator.comparing(TablePath::toString));
    return paths;
  }

  private TableName[] names(Connection connection) throws IOException {
    try (Admin admin = connection.getAdmin()) {
      return hasNamespace(admin)
          ? admin.listTableNamesByNamespace(link.address.namespace())
          : new TableName[0];
    }
  }

  @Override
  public void drop(TablePath path, UUID uuid) throws IOException {
    TableName name = nameOf(path);
    try {
      if (link.callPromptly(connection -> isTable(name, uuid, connection))) {
        link.call(connection -> delete(name, connection));
      }
    } catch (TableNotFoundException gone) {
      // As it should be.
    } catch (IOException e) {
      throw failure("drop", path, e);
    }
    new Staging(conf, uuid).deleteAll();
  }

  private static boolean isTable(TableName name, UUID uuid, Connection connection)
      throws IOException {
    try (Admin admin = connection.getAdmin()) {
      return Layout.identityOf(admin.getDescriptor(name)).startsWith(uuid.toString());
    }
  }

  private static TableName delete(TableName name, Connection connection) throws IOException {
    try (Admin admin = connection.getAdmin()) {
      if (admin.isTableEnabled(name)) {
        admin.disableTable(name);
      }
      admin.deleteTable(name);
      return name;
    }
  }

  @Override
  public URI uriOf(TablePath path) throws IOException {
    try {
      return new URI(
          "hbase",
          String.join(",", link.address.quorum()),
          "/" + link.address.namespace() + path,
          null,
          null);
    } catch (URISyntaxException e) {
      throw path.refusal("name", this, e.getReason());
    }
  }

  @Override
  public void prepare(JobConf job) throws IOException {
    link.address.copySiteTo(job);
    new Staging(job, new UUID(0, 0)).addTokens(job);
    if (link.address.isSecure()) {
      User user = User.getCurrent();
      job.getCredentials().addAll(link.callPromptly(connection -> tokenOf(user, connection)));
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

  /** Without a cause, as Hive's clients show only the innermost. */
  IOException failure(String verb, TablePath path, IOException cause) {
    Link.rethrowOutOfMemory(cause);
    IOException failure = path.refusal(verb, this, Link.reason(cause));
    failure.addSuppressed(cause);
    return failure;
  }

  private TableName nameOf(TablePath path) throws IOException {
    String name = TableNames.of(path);
    if (name.length() > TableNames.LONGEST) {
      throw path.refusal(
          "name",
          this,
          "its name in HBase would have "
              + name.length()
              + " characters, and the limit is "
              + TableNames.LONGEST
              + ". Choose a shorter path.");
    }
    return TableName.valueOf(link.address.namespace(), name);
  }

  @Override
  public String toString() {
    return uri();
  }
}
