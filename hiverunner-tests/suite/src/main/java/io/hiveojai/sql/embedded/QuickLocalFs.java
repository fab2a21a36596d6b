package io.hiveojai.sql.embedded;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;

/** {@link QuickLocalFileSystem} for Hadoop's other file API, which prepares each task's folder. */
public final class QuickLocalFs extends DelegateToFileSystem {
  public QuickLocalFs(URI uri, Configuration conf) throws IOException, URISyntaxException {
    super(uri, new QuickLocalFileSystem.Raw(), conf, "file", false);
  }

  /** The default rules are those of HDFS. */
  @Override
  public boolean isValidName(String name) {
    return true;
  }
}
