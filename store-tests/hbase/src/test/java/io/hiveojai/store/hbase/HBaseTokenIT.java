package io.hiveojai.store.hbase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.TablePath;
import io.hiveojai.store.id.IdType;
import io.hiveojai.store.provider.Stores;
import java.io.File;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseTestingUtility;
import org.apache.hadoop.hbase.security.token.TokenProvider;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real KDC, and an HBase that takes only Kerberos and its own tokens. */
@Tag("full")
@Tag("kerberos")
class HBaseTokenIT {
  @Test
  void aTaskReachesTheStoreWithTheJobsTokenAlone(@TempDir File folder) throws Exception {
    MiniKdc kdc = new MiniKdc(MiniKdc.createConf(), folder);
    kdc.start();
    File keytab = new File(folder, "keytab");
    kdc.createPrincipal(keytab, "hbase/localhost");
    String principal = "hbase/localhost@" + kdc.getRealm();
    JobConf job = new JobConf();
    job.set("hadoop.security.authentication", "kerberos");
    job.set("yarn.resourcemanager.principal", principal);
    HBaseTestingUtility hbase = HBaseTestCluster.onLoopback();
    Configuration site = hbase.getConfiguration();
    for (Configuration conf : List.of(site, job)) {
      conf.set("hbase.security.authentication", "kerberos");
      conf.set("hbase.master.kerberos.principal", principal);
      conf.set("hbase.regionserver.kerberos.principal", principal);
    }
    site.set("hadoop.security.authentication", "kerberos");
    site.set("hbase.master.keytab.file", keytab.toString());
    site.set("hbase.regionserver.keytab.file", keytab.toString());
    site.set("hbase.coprocessor.region.classes", TokenProvider.class.getName());
    site.setBoolean("hbase.unsafe.stream.capability.enforce", false);
    UserGroupInformation.setConfiguration(job);
    UserGroupInformation.loginUserFromKeytab(principal, keytab.toString());
    hbase.startMiniZKCluster();
    hbase.startMiniHBaseCluster();
    try {
      String uri = HBaseTestCluster.uriOf(hbase);
      TablePath path = TablePath.parse("/t");
      DocumentStore store = Stores.open(uri, job);
      new Documents(
              store.create(path, IdType.STRING, Map.of(), TableOptions.DEFAULT).orElseThrow(),
              Map.of())
          .upsert(List.of(Map.of("_id", "a")));
      job.set("ojai.hbase.timeout", "3s");
      PrivilegedExceptionAction<Object> read =
          () -> new Documents(Stores.open(uri, job).open(path).orElseThrow(), Map.of()).readAll();
      assertThatThrownBy(() -> UserGroupInformation.createRemoteUser("hbase").doAs(read))
          .hasMessageContaining("Cannot open");
      job.unset("ojai.hbase.timeout");

      store.prepare(job);

      UserGroupInformation task = UserGroupInformation.createRemoteUser("hbase");
      task.addCredentials(job.getCredentials());
      assertThat(task.doAs(read)).isEqualTo(List.of(Map.of("_id", "a")));
    } finally {
      hbase.killMiniHBaseCluster();
      kdc.stop();
    }
  }
}
