package io.hiveojai.store.files.read;

import static io.hiveojai.document.Trees.map;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import io.hiveojai.store.Documents;
import io.hiveojai.store.TableOptions;
import io.hiveojai.store.commit.CommitMode;
import io.hiveojai.store.files.LocalTables;
import io.hiveojai.store.files.format.DataFile;
import io.hiveojai.store.id.IdSet;
import io.hiveojai.store.write.StagedPart;
import io.hiveojai.store.write.WriteId;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplacedRowsTest {
  private static final int RUNS = 200;

  @TempDir Path store;

  @Test
  void manySmallRunsAreComparedWithFewFilesOpen() throws IOException {
    Documents table = LocalTables.create(store, TableOptions.DEFAULT, "0");
    WriteId write = table.begin();
    List<StagedPart> parts = new ArrayList<>();
    for (int i = 0; i < RUNS; i++) {
      parts.add(table.stage(write, List.of(map("_id", "a"), map("_id", "b" + i))));
    }
    table.table().commit(write, parts, CommitMode.UPSERT);
    List<DataFile> files = LocalTables.dataFilesIn(store);
    files.replaceAll(file -> file.withDeletionVector(null).withMarkedThrough(0));
    UnixOperatingSystemMXBean system =
        (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    long before = system.getOpenFileDescriptorCount();
    AtomicLong most = new AtomicLong();

    List<DataFile> marked =
        ReplacedRows.mark(
            LocalTables.internalsOf(store),
            files,
            files,
            IdSet.ALL,
            () -> most.accumulateAndGet(system.getOpenFileDescriptorCount() - before, Math::max));

    assertThat(marked.subList(0, RUNS - 1)).allMatch(file -> file.replacedRows() == 1);
    assertThat(marked.get(RUNS - 1).replacedRows()).isZero();
    assertThat(most.get()).isLessThan(150);
  }
}
