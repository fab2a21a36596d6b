package io.hiveojai.store.provider;

import io.hiveojai.store.DocumentStore;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** A kind of store, found by {@link java.util.ServiceLoader}. */
public interface DocumentStoreProvider {
  boolean handles(String uri, Configuration conf);

  DocumentStore open(String uri, Configuration conf) throws IOException;
}
