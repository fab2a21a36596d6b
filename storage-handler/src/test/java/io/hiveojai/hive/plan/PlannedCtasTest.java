package io.hiveojai.hive.plan;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.Test;

class PlannedCtasTest {
  @Test
  void scratchSpaceOnAnUnknownFileSystemIsRefusedWhileTheStatementIsPlanned() {
    Configuration conf = new Configuration();
    conf.setClass("fs.bucket.impl", Bucket.class, FileSystem.class);

    assertThatThrownBy(() -> PlannedCtas.requireRoomIn("bucket://b/scratch", "default.t", conf))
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
