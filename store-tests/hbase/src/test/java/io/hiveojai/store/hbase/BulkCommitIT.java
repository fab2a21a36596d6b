package io.hiveojai.store.hbase;

import io.hiveojai.store.CommitContract;
import io.hiveojai.store.DocumentStore;
import io.hiveojai.store.Documents;
import io.hiveojai.store.provider.Stores;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** The quick part of {@link BulkLoadIT}: the order of commits whose parts are all in HFiles. */
class BulkCommitIT extends CommitContract {
  private final String namespace = HBaseTestCluster.newNamespace();

  @Override
  protected DocumentStore newEmptyStore() throws IOException {
    Configuration conf = new Configuration();
    conf.set("ojai.hbase.bulk.bytes", "0");
    return Stores.open(HBaseTestCluster.configure(conf, namespace), conf);
  }

  @Override
  protected int seeds() {
    return 0;
  }

  @Override
  protected List<StagedPart> compact(Documents table, WriteId write, long splitBytes)
      throws IOException {
    HBaseTestCluster.compact(namespace);
    return List.of();
  }
}
