package io.hiveojai.hive.plan;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.Test;

class StatementPlannerTest {
  @Test
  void scratchSpaceOnAnObjectStoreIsRefusedWhileTheStatementIsPlanned() {
    Configuration conf = new Configuration();
    conf.setClass("fs.bucket.impl", Bucket.class, FileSystem.class);
    conf.set("_hive.hdfs.session.path", "bucket://b/scratch");
    Properties sink = new Properties();
    sink.setProperty("name", "default.t");

    assertThatThrownBy(() -> StatementPlanner.planCtasFolder(sink, conf))
        .hasMessageContainingAll("default.t", "bucket://b/scratch", "CREATE TABLE and then INSERT");
  }

  /** A file system that is neither HDFS nor local disk. */
  static final class Bucket extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create("bucket://b");
    }
  }
}
