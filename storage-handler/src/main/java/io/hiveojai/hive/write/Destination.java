package io.hiveojai.hive.write;

import io.hiveojai.hive.plan.PlannedWrite;
import io.hiveojai.hive.table.TableSpec;
import io.hiveojai.store.write.DocumentWriter;
import io.hiveojai.store.write.StagedPart;
import java.io.IOException;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Where a task puts the documents of one sink until they are committed. */
public interface Destination {
  static Destination of(Properties sink, Configuration conf) throws IOException {
    String spool = sink.getProperty(CtasStaging.KEY);
    return spool == null ? PlannedWrite.of(sink, conf) : new CtasStaging(spool, conf);
  }

  /** Tells the sink from the statement's others to the same table. */
  String sink();

  DocumentWriter stage(TableSpec spec) throws IOException;

  /** The part is null if the attempt was aborted. */
  void report(TaskAttempt attempt, long rows, @Nullable StagedPart part) throws IOException;
}
